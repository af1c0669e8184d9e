"""Deals that are known to be winnable. One is used up by being played, not by being seen."""

import secrets
from collections import Counter
from datetime import timedelta
from time import sleep
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.background import queues
from games.deals import dealing
from games.engine import Rules
from games.engine.catalogue import options_key, rules_from_key
from games.models import Assistance, Deal, DealAnalysis, Game, Job, Player
from games.solver import Verdict

from . import jobs
from .difficulty import has_bands
from .lines import key_of

# A deal is picked at random from this many, the freshest first.
CHOICES = 12
NEAREST = {"easy": ("easy", "medium"), "medium": ("medium", "easy"), "hard": ("hard", "medium")}
# From the first request for a deal that the pool lacks.
LONGEST_WAIT = timedelta(seconds=3)


class Drawn(NamedTuple):
    deal: Deal
    note: str = ""  # how it falls short of what was asked for
    is_early: bool = False  # waiting would probably give a winnable one


def draw(
    rules: Rules, band: str, player: Player, *, secret: bool = False, leaving: str = "", wait: bool = False
) -> Drawn:
    """A winnable deal that is new to the player, if there is one, and is not the slug `leaving`."""
    secret, band = secret or rules.hides_cards, band if band in NEAREST and has_bands(rules) else ""
    unplayed = _unplayed(rules, player, secret, leaving)
    ranked = [*(unplayed.filter(difficulty=each) for each in NEAREST.get(band, ())), unplayed]
    job = None if ranked[0].exists() else ask(rules, band, secret)
    until = job.made_at + LONGEST_WAIT if job and jobs.is_compiled(rules) else timezone.now()
    while wait and timezone.now() < until and not unplayed.exists():
        sleep(0.04)
    if not (ready := next(filter(None, (list(each[:CHOICES]) for each in ranked)), None)):
        note = _("No winnable deal was ready, so this one was picked at random.")
        return Drawn(any_deal(rules, secret), note, is_early=timezone.now() < until)
    found = secrets.choice(ready)
    note = _("No deal of that difficulty is ready, so this is the nearest.")
    deal = (
        dealing.secret_shuffle(rules, found.token) if secret else dealing.numbered(rules, found.number or 0)
    )
    return Drawn(deal, "" if band in ("", found.difficulty) else note)


def ask(rules: Rules, band: str, secret: bool) -> Job | None:
    """Have the worker find such a deal now. The job also tells it that someone has opened the game."""
    fields: dict[str, Any] = {"question": {"band": band, "secret": secret}, "queue": queues.steady.name}
    asked = Job.objects.open().filter(kind="supply", key=key_of(rules.sample_deal), **fields)
    return asked.first() or jobs.submit_unasked("supply", rules.sample_deal, **fields)


def any_deal(rules: Rules, secret: bool = False) -> Deal:
    """Anyone can work out a numbered deal's cards, so a game that hides some is dealt a secret shuffle."""
    if secret or rules.hides_cards:
        return dealing.secret_shuffle(rules, dealing.random_token())
    return dealing.numbered(rules, dealing.random_number())


def stock() -> Counter[tuple[Rules, str]]:
    """How many deals that nobody has played wait for New deal, by rules and difficulty."""
    fresh = DealAnalysis.objects.filter(Q(token="") | Q(token__endswith=dealing.key_mark()), is_fresh=True)
    rows = fresh.values_list("variant", "options", "token", "difficulty")
    found = [(rules_from_key(variant, options), token, band) for variant, options, token, band in rows]
    return Counter((rules, band) for rules, token, band in found if rules.hides_cards == bool(token))


def _unplayed(rules: Rules, player: Player, secret: bool, leaving: str) -> QuerySet[DealAnalysis]:
    address = Q(token__endswith=dealing.key_mark()) if secret else Q(number__isnull=False)
    deals = DealAnalysis.objects.filter(address, variant=rules.key, options=options_key(rules))
    deals = deals.filter(verdict=Verdict.WINNABLE).order_by("-is_fresh", "dealt_at")
    if secret or (leaving.isdecimal() and len(leaving) < 11):
        deals = deals.exclude(token=leaving) if secret else deals.exclude(number=leaving)
    same_deal = Q(deal__slug=OuterRef("token")) if secret else Q(deal__number=OuterRef("number"))
    for model in (Game, Assistance) if player.pk else ():
        deals = deals.exclude(Exists(model.objects.filter(same_deal, player=player, deal__variant=rules.key)))
    return deals
