"""What dailies earn: a star for the day, days running, and a trophy for a month of stars."""

from calendar import monthrange
from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.utils import timezone

from games.deals import daily
from games.models import Game, Player, Win


@dataclass
class Stars:
    won: Counter[date] = field(default_factory=Counter)  # how many of each day's dailies
    kept: set[date] = field(default_factory=set)  # the days that were not made up later

    def days_running(self, day: date | None = None) -> int:
        """As of this day; by default, today. While it is still to be won it breaks nothing."""
        day = day or daily.today()
        runs = self._runs()
        return runs.get(day) or runs.get(day - daily.ONE_DAY, 0)

    @property
    def most_days_running(self) -> int:
        return max(self._runs().values(), default=0)

    def in_month(self, day: date) -> int:
        return self._by_month()[day.replace(day=1)]

    @property
    def trophies(self) -> list[date]:
        """The first day of each month that has all its stars, the latest first."""
        full = (month for month, stars in self._by_month().items() if stars == days_in(month))
        return sorted(full, reverse=True)

    def _by_month(self) -> Counter[date]:
        return Counter(day.replace(day=1) for day in self.won)

    def _runs(self) -> dict[date, int]:
        runs: dict[date, int] = {}
        for day in sorted(self.kept):
            runs[day] = runs.get(day - daily.ONE_DAY, 0) + 1
        return runs


def days_in(month: date) -> int:
    return monthrange(month.year, month.month)[1]


def of(player: Player) -> Stars:
    if not player.pk:
        return Stars()
    wins = Win.objects.filter(player=player, daily__isnull=False)
    rows = list(wins.values_list("daily", "daily__day", "timing"))
    return Stars(
        Counter({each: day for each, day, _ in rows}.values()),
        {day for _, day, timing in rows if timing != Win.Timing.MADE_UP},
    )


def earned_by(game: Game) -> dict[str, Any]:
    """The fields of its `Win` that say which daily this game has just won, and when."""
    won = daily.of_deal(game.deal)
    if not won or won.options != game.options:
        return {}
    if timezone.localdate(game.played_at) <= won.day:
        return {"daily": won, "timing": Win.Timing.ON_THE_DAY}
    begun_in_time = timezone.localdate(game.started_at) <= won.day
    return {"daily": won, "timing": Win.Timing.OVERNIGHT if begun_in_time else Win.Timing.MADE_UP}
