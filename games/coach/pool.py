"""Deals that are known to be winnable. One is used up by being played, not by being seen."""

import secrets
from collections import Counter
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.deals import dealing
from games.engine import Rules
from games.engine.catalogue import options_key
from games.models import Assistance, Deal, DealAnalysis, Game, Player
from games.solver import Verdict

from .difficulty import has_bands

# A deal is picked at random from this many, the freshest first.
CHOICES = 12


class Drawn(NamedTuple):
    deal: Deal
    note: str = ""  # how it falls short of what was asked for


def draw(rules: Rules, difficulty: str, player: Player, *, secret: bool = False, leaving: str = "") -> Drawn:
    """A winnable deal that is new to the player, if there is one, and is not the slug `leaving`."""
    winnable = _usable().filter(variant=rules.key, options=options_key(rules), verdict=Verdict.WINNABLE)
    if secret := secret or rules.hides_cards:
        winnable, same_deal = winnable.exclude(token__in=["", leaving]), Q(deal__slug=OuterRef("token"))
    else:
        winnable, same_deal = winnable.filter(number__isnull=False), Q(deal__number=OuterRef("number"))
        winnable = winnable.exclude(number=leaving) if leaving.isdecimal() and len(leaving) < 11 else winnable
    if player.pk:
        for model in (Game, Assistance):
            winnable = winnable.filter(
                ~Exists(model.objects.filter(same_deal, player=player, deal__variant=rules.key))
            )
    winnable = winnable.order_by("-is_fresh", "dealt_at").only("number", "token", "difficulty")
    wanted = difficulty if difficulty != "any" and has_bands(rules) else ""
    ready = (wanted and list(winnable.filter(difficulty=wanted)[:CHOICES])) or list(winnable[:CHOICES])
    if not ready:
        return Drawn(
            any_deal(rules, secret), _("No winnable deal was ready, so this one was picked at random.")
        )
    chosen = secrets.choice(ready)
    deal = (
        dealing.secret_shuffle(rules, chosen.token) if secret else dealing.numbered(rules, chosen.number or 0)
    )
    is_as_asked = wanted in ("", chosen.difficulty)
    return Drawn(deal, "" if is_as_asked else _("No deal of that difficulty is ready, so this is another."))


def any_deal(rules: Rules, secret: bool = False) -> Deal:
    """Anyone can work out a numbered deal's cards, so a game that hides some is dealt a secret shuffle."""
    if secret or rules.hides_cards:
        return dealing.secret_shuffle(rules, dealing.random_token())
    return dealing.numbered(rules, dealing.random_number())


def _usable() -> QuerySet[DealAnalysis]:
    return DealAnalysis.objects.filter(Q(token="") | Q(token__endswith=dealing.key_mark()))


def stock() -> Counter[tuple[str, str, bool, str]]:
    """How many deals wait, by game, options, whether they are secret shuffles, and difficulty."""
    rows = _usable().filter(is_fresh=True).values_list("variant", "options", "token", "difficulty")
    return Counter((variant, options, bool(token), band) for variant, options, token, band in rows)


def note_played(game: Game) -> None:
    deal = game.deal
    address = Q(number=deal.number) if deal.number else Q(token=deal.slug, is_fresh=True)
    played = DealAnalysis.objects.filter(address, variant=game.variant, options=game.options)
    played.update(is_fresh=False, dealt_at=timezone.now())
