"""The calendar with the dailies of a day, each one's ranking, and the lobby's card."""

from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.deals import daily
from games.leaderboard import rankings, stars
from games.models import Daily
from games.models.daily import daily_name
from games.play.table import board_view
from games.views.common.addresses import options_from
from games.views.common.problems import Problem
from games.views.common.visitor import player_of
from games.views.leaderboard import downloads, in_order
from games.views.leaderboard.rankings import chosen_entries, entries_context

from .month import Day, month_of
from .outcomes import outcomes, share_text

DAYS_IN_THE_LOBBY = 7


def lobby_context(request: HttpRequest) -> dict[str, Any]:
    """For deals/_lobby.html. It fixes no daily."""
    earned, today = stars.of(player_of(request)), daily.today()
    week = [today - ago * daily.ONE_DAY for ago in reversed(range(DAYS_IN_THE_LOBBY))]
    card = {
        "week": [Day(day, True, day in earned.won) for day in week],
        "running": earned.days_running(),
        "is_won": today in earned.won,
        # Under the games it is off a phone's screen, so it goes first for those who come for it.
        "leads": any(day in earned.won for day in week),
    }
    return {"daily_card": card} | in_order.lobby_context(player_of(request))


@require_safe
@never_cache
def dailies(request: HttpRequest, day: str = "") -> HttpResponse:
    shown, visitor = _read_day(day) if day else daily.today(), player_of(request)
    fared, earned, regulars = outcomes(visitor, _dailies_of(shown)), stars.of(visitor), daily.kinds()
    context = {
        "day": shown,
        "today": daily.today(),
        "tiles": [
            (each, each.daily.rules not in regulars, board_view(each.daily.deal.opening(each.daily.rules)))
            for each in fared
        ],
        "earned": earned,
        "month": month_of(earned, shown),
        "share_text": share_text(request, fared, earned.days_running(shown)),
    }
    return render(request, "deals/day.html", context)


@require_safe
@never_cache
def play_daily(request: HttpRequest, variant: str) -> HttpResponse:
    return redirect(_daily_of(request, daily.today(), variant).play_url)


@require_safe
@never_cache
def daily_ranking(request: HttpRequest, day: str, variant: str, download: bool = False) -> HttpResponse:
    shown, visitor = _daily_of(request, _read_day(day), variant), player_of(request)
    assisted, order = chosen_entries(request)
    rows = rankings.daily_entries(shown, assisted, order)
    if download:
        return downloads.entries_file(rows, order, f"{variant}-daily-{shown.day}")
    fared = outcomes(visitor, [shown])
    context = entries_context(request, shown.deal, rows) | {
        "daily": shown,
        "outcome": fared[0],
        "share_text": share_text(request, fared, stars.of(visitor).days_running(shown.day)),
    }
    return render(request, "deals/ranking.html", context)


def _read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        words = _("{text} is not a date. Write the year, the month, then the day.")
        raise Problem(404, words.format(text=text)) from None


def _dailies_of(day: date) -> list[Daily]:
    if found := daily.of_day(day):
        return found
    if day > daily.today():
        raise Problem(404, _("That day has not begun. Its dailies open at midnight."))
    raise Problem(404, _("There were no dailies on {date}.").format(date=date_format(day, _("j F Y"))))


def _daily_of(request: HttpRequest, day: date, variant: str) -> Daily:
    rules = options_from(variant, request.GET).rules
    for each in _dailies_of(day):
        if each.rules == rules:
            return each
    words = _("There is no daily of {game} on {date}.")
    raise Problem(404, words.format(game=daily_name(rules), date=date_format(day, _("j F Y"))))
