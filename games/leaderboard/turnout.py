"""How many players have tried a deal, and how many of them have won it."""

from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, Q

from games.models import Deal, Game

# Counting reads every game of the deal, so a count of this many players is kept for a while.
POPULAR, SECONDS_KEPT = 500, 600


class Turnout(NamedTuple):
    tried: int = 0
    won: int = 0  # with help or without


def of(deal: Deal, options: str) -> Turnout:
    if not deal.pk:
        return Turnout()
    key = f"turnout:{deal.pk}:{options}"
    if kept := cache.get(key):
        return Turnout(*kept)
    games = Game.objects.ranked().filter(deal=deal, options=options, player__hidden=False)
    counts = games.aggregate(
        tried=Count("player", distinct=True), won=Count("player", distinct=True, filter=Q(win__isnull=False))
    )
    turnout = Turnout(**counts)
    if turnout.tried >= POPULAR:
        cache.set(key, turnout, SECONDS_KEPT)
    return turnout
