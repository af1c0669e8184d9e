"""The deal of the day (UTC) for each game, and players' streaks."""

import secrets
from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.engine import Rules
from games.engine.catalogue import GAMES
from games.models import Daily, Deal, Player, Win

from . import dealing

# Beyond the numbers that New deal draws from, so that nobody has met a daily before its day.
NUMBERS = range(dealing.RANDOM_NUMBERS + 1, 2**31)
ONE_DAY = timedelta(days=1)


class Streak(NamedTuple):
    """Days running on which a game's daily was won. Today's, while still to be won, does not break it."""

    current: int = 0
    best: int = 0


def today() -> date:
    return timezone.now().date()


def candidate(rules: Rules) -> Deal:
    """A deal that nobody has played and nobody can predict, with no row yet."""
    if rules.hides_cards:
        return dealing.secret_shuffle(rules, dealing.random_token())
    while (deal := dealing.numbered(rules, secrets.choice(NUMBERS))).pk:
        pass
    return deal


@transaction.atomic
def fix(day: date, rules: Rules, deal: Deal, checked: bool) -> Daily:
    """Make this the day's deal, unless the day has one. Returns the daily that stands."""
    contents = {"deal": lambda: dealing.stored(deal), "checked": checked}
    return Daily.objects.get_or_create(contents, day=day, variant=rules.key)[0]


def of_day(day: date) -> list[Daily]:
    """In the order of the games. Today's are fixed now if need be; a later day's are never given."""
    now = today()
    if day > now:
        return []
    found = {daily.variant: daily for daily in Daily.objects.filter(day=day).select_related("deal")}
    if day == now:
        for key in GAMES.keys() - found.keys():
            found[key] = fix(day, GAMES[key], candidate(GAMES[key]), checked=False)
    return [found[key] for key in GAMES if key in found]


def of_deal(deal: Deal) -> Daily | None:
    """The daily that this deal is or was."""
    return Daily.objects.filter(deal=deal, day__lte=today()).first() if deal.pk else None


def days_before(day: date, most: int) -> list[date]:
    """The latest days that had a daily."""
    return list(
        Daily.objects.filter(day__lt=day).order_by("-day").values_list("day", flat=True).distinct()[:most]
    )


def streaks(player: Player) -> dict[str, Streak]:
    """For each game."""
    days = defaultdict(set)
    if player.pk:
        won = Win.objects.filter(player=player, daily__isnull=False)
        for variant, day in won.values_list("daily__variant", "daily__day"):
            days[variant].add(day)
    return {key: _streak(days[key]) for key in GAMES}


def _streak(days: Collection[date]) -> Streak:
    runs: dict[date, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - ONE_DAY, 0) + 1
    now = today()
    return Streak(runs.get(now) or runs.get(now - ONE_DAY, 0), max(runs.values(), default=0))
