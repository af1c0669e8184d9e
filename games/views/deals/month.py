"""The calendar of a month's dailies, with a player's stars."""

from calendar import Calendar
from datetime import date
from typing import NamedTuple

from games.deals import daily
from games.leaderboard.stars import Stars, days_in


class Day(NamedTuple):
    day: date
    is_open: bool
    has_star: bool


class Month(NamedTuple):
    weeks: list[list[Day | None]]  # from Monday; None for a day of another month
    weekdays: list[date]  # one of each, for the headings
    stars: int
    days: int
    missed: date | None  # the earliest day that can be made up
    earlier: date | None  # the nearest days in the months on either side
    later: date | None


def month_of(earned: Stars, shown: date) -> Month:
    first, last = shown.replace(day=1), shown.replace(day=days_in(shown))
    today, dates = daily.today(), Calendar().monthdatescalendar(shown.year, shown.month)
    weeks = [
        [
            Day(day, day <= max(today, shown), day in earned.won) if first <= day <= last else None
            for day in week
        ]
        for week in dates
    ]
    missed = (each.day for week in weeks for each in week if each and each.day < today and not each.has_star)
    return Month(
        weeks,
        dates[0],
        earned.in_month(shown),
        last.day,
        next(missed, None),
        first - daily.ONE_DAY if first > daily.first_day() else None,
        min(today, (after := last + daily.ONE_DAY).replace(day=days_in(after))) if last < today else None,
    )
