"""The deal of the day (UTC) of each kind, and players' runs of days."""

import secrets
from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.engine import Rules, rules_for
from games.engine.catalogue import GAMES, options_key, rules_from_key
from games.models import Daily, Deal, Player, Win

from . import dealing

# Beyond the numbers that New deal draws from, so that nobody has met a daily before its day.
NUMBERS = range(dealing.RANDOM_NUMBERS + 1, 2**31)
ONE_DAY = timedelta(days=1)
# Options that are popular enough for a daily of their own, besides each game's defaults.
_EXTRA_KINDS = [rules_for("klondike", draw=3)]


def kinds() -> list[Rules]:
    """The rules that have a daily, in the order of the games."""
    return [kind for rules in GAMES.values() for kind in (rules, *_EXTRA_KINDS) if kind.key == rules.key]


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
    return Daily.objects.get_or_create(contents, day=day, variant=rules.key, options=options_key(rules))[0]


def of_day(day: date) -> list[Daily]:
    """In the order of `kinds`. Today's are fixed now if need be; a later day's are never given."""
    now = today()
    if day > now:
        return []
    found = {daily.rules: daily for daily in Daily.objects.filter(day=day).select_related("deal")}
    if day == now:
        for rules in kinds():
            if rules not in found:
                found[rules] = fix(day, rules, candidate(rules), checked=False)
    return [found[rules] for rules in kinds() if rules in found]


def of_deal(deal: Deal) -> Daily | None:
    """The daily that this deal is or was."""
    return Daily.objects.filter(deal=deal, day__lte=today()).first() if deal.pk else None


def days_between(first: date, last: date) -> set[date]:
    """The days so far that have had a daily."""
    begun = Daily.objects.filter(day__range=(first, min(last, today())))
    return set(begun.values_list("day", flat=True).distinct())


def streaks(player: Player, day: date | None = None) -> defaultdict[Rules, Streak]:
    """For each kind of daily, as it stood on this day; by default, today."""
    day, days = day or today(), defaultdict(set)
    if player.pk:
        won = Win.objects.filter(player=player, daily__isnull=False, daily__day__lte=day)
        for variant, options, won_on in won.values_list("variant", "options", "daily__day"):
            days[variant, options].add(won_on)
    return defaultdict(Streak, {rules_from_key(*kind): _streak(each, day) for kind, each in days.items()})


def _streak(days: Collection[date], now: date) -> Streak:
    runs: dict[date, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - ONE_DAY, 0) + 1
    return Streak(runs.get(now) or runs.get(now - ONE_DAY, 0), max(runs.values(), default=0))
