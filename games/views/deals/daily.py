"""The dailies of a day, each one's ranking, and the lobby's links to today's."""

from datetime import date
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.deals import daily
from games.engine import Rules
from games.engine.catalogue import options_key
from games.leaderboard import rankings
from games.models import Daily, Game, Win
from games.models.daily import daily_name
from games.play.table import board_view
from games.views.common.addresses import options_from
from games.views.common.problems import Problem
from games.views.common.visitor import player_of
from games.views.leaderboard.rankings import entries_context

from .month import month_of
from .outcomes import outcomes, share_text


class LobbyLink(NamedTuple):
    name: str
    url: str
    state: str  # "won", "playing", "given-up", or empty if not begun


def lobby_context(request: HttpRequest) -> dict[str, Any]:
    """For deals/_lobby.html. It fixes no daily, and makes one query at most."""
    todays = Daily.objects.filter(day=daily.today()).values("deal")
    games = Game.objects.of(player_of(request)).filter(deal__in=todays).order_by("attempt")
    states: dict[tuple[str, str], str] = {}
    for variant, options, status in games.values_list("variant", "options", "status"):
        if states.get((variant, options)) != Game.Status.WON:
            states[variant, options] = status
    links = [
        LobbyLink(daily_name(rules), _play_url(rules), states.get((rules.key, options_key(rules)), ""))
        for rules in daily.kinds()
    ]
    return {"daily_links": links, "dailies_won": sum(link.state == Game.Status.WON for link in links)}


@require_safe
@never_cache
def dailies(request: HttpRequest, day: str = "") -> HttpResponse:
    shown, visitor = _read_day(day) if day else daily.today(), player_of(request)
    fared = outcomes(visitor, _dailies_of(shown))
    context = {
        "day": shown,
        "is_today": shown == daily.today(),
        "tiles": [
            (each, _leader(each.daily), board_view(each.daily.deal.opening(each.daily.rules)))
            for each in fared
        ],
        "month": month_of(visitor, shown),
        "share_text": share_text(request, fared),
    }
    return render(request, "deals/day.html", context)


@require_safe
@never_cache
def play_daily(request: HttpRequest, variant: str) -> HttpResponse:
    return redirect(_daily_of(request, daily.today(), variant).play_url)


@require_safe
@never_cache
def daily_ranking(request: HttpRequest, day: str, variant: str) -> HttpResponse:
    shown = _daily_of(request, _read_day(day), variant)
    fared = outcomes(player_of(request), [shown])
    context = entries_context(request, shown.deal, lambda *asked: rankings.daily_entries(shown, *asked))
    context |= {"daily": shown, "outcome": fared[0], "share_text": share_text(request, fared)}
    return render(request, "deals/ranking.html", context)


def _play_url(rules: Rules) -> str:
    return "?".join(filter(None, [reverse("play-daily", args=[rules.key]), options_key(rules)]))


def _read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Problem(404, f"{text} is not a date. Write the year, the month, then the day.") from None


def _dailies_of(day: date) -> list[Daily]:
    if found := daily.of_day(day):
        return found
    if day > daily.today():
        raise Problem(404, "That day has not begun. Each day's deals are shown from midnight UTC.")
    raise Problem(404, f"There were no dailies on {day}.")


def _daily_of(request: HttpRequest, day: date, variant: str) -> Daily:
    rules = options_from(variant, request.GET).rules
    for each in _dailies_of(day):
        if each.rules == rules:
            return each
    raise Problem(404, f"There was no daily of {daily_name(rules)} on {day}.")


def _leader(shown: Daily) -> Win | None:
    entries = rankings.daily_entries(shown, assisted=False, order=rankings.BY_MOVES)
    return entries.select_related("player").order_by(*rankings.BY_MOVES).first()
