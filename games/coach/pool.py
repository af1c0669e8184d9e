"""Deals that are known to be winnable, ready to be dealt."""

from collections import Counter

from django.db import Error
from django.db.models import Count, Exists, OuterRef
from django.utils import timezone

from games.engine import Rules
from games.engine.catalogue import options_key
from games.models import Game, Player, Rating

# Deals are dealt again only while there are this many to take turns.
FEWEST_TO_REUSE = 10


def draw(rules: Rules, difficulty: str, player: Player) -> int | None:
    """The number of a winnable deal that is new to the player: of this difficulty, if there is one."""
    played = Game.objects.of(player).filter(variant=rules.key, deal__number=OuterRef("number"))
    winnable = Rating.objects.filter(variant=rules.key, options=options_key(rules), number__isnull=False)
    unplayed = winnable.filter(~Exists(played)).order_by("-is_fresh", "dealt_at").only("number", "is_fresh")
    for shelf in (unplayed.filter(difficulty=difficulty), unplayed) if difficulty != "any" else (unplayed,):
        ready = list(shelf[:FEWEST_TO_REUSE])
        if ready and (ready[0].is_fresh or len(ready) == FEWEST_TO_REUSE):
            _note_dealt(ready[0])
            return ready[0].number
    return None


def stock() -> Counter[tuple[str, str, str]]:
    """How many deals wait, by game, options and difficulty."""
    rows = Rating.objects.filter(is_fresh=True).values_list("variant", "options", "difficulty")
    return Counter({(variant, options, band): n for variant, options, band, n in rows.annotate(Count("pk"))})


def _note_dealt(rating: Rating) -> None:
    try:
        Rating.objects.filter(pk=rating.pk).update(is_fresh=False, dealt_at=timezone.now())
    except Error:
        # A database that cannot be written can still deal.
        return
