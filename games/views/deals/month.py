"""The calendar of a month's dailies, with a player's wins."""

from calendar import Calendar, monthrange
from datetime import date
from typing import NamedTuple

from django.db.models import Count

from games.deals import daily
from games.models import Daily, Player, Win


class Day(NamedTuple):
    day: date
    has_dailies: bool
    won: int  # how many of its dailies were won on the day


class Month(NamedTuple):
    weeks: list[list[Day | None]]  # from Monday; None for a day of another month
    weekdays: list[date]  # one of each, for the headings
    days_won: int
    earlier: date | None  # the nearest days with a daily in the months on either side
    later: date | None


def month_of(player: Player, shown: date) -> Month:
    first, last = shown.replace(day=1), shown.replace(day=monthrange(shown.year, shown.month)[1])
    held, won = daily.days_between(first, last), {}
    if player.pk:
        wins = Win.objects.filter(player=player, daily__in=Daily.objects.filter(day__range=(first, last)))
        won = dict(wins.values_list("daily__day").annotate(Count("daily", distinct=True)))
    dates = Calendar().monthdatescalendar(shown.year, shown.month)
    weeks = [
        [Day(day, day in held, won.get(day, 0)) if first <= day <= last else None for day in week]
        for week in dates
    ]
    days = Daily.objects.filter(day__lte=daily.today()).order_by("day").values_list("day", flat=True)
    return Month(
        weeks, dates[0], len(won), days.filter(day__lt=first).last(), days.filter(day__gt=last).first()
    )
