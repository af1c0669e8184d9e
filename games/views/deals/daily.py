"""The dailies of a day, and each one's ranking."""

from datetime import date
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.deals import daily
from games.deals.daily import Streak
from games.engine import Card
from games.engine.catalogue import GAMES
from games.leaderboard import rankings
from games.models import Daily, Game, Win
from games.templatetags.pages import clock
from games.views.common.addresses import options_from
from games.views.common.problems import Problem
from games.views.common.visitor import player_of
from games.views.leaderboard.rankings import entries_context

DAYS_LISTED = 14


class Progress(NamedTuple):
    """How the visitor has fared with a daily."""

    daily: Daily
    streak: Streak
    win: Win | None  # the first, if made on the day
    game: Game | None  # the latest attempt

    @property
    def result(self) -> str:
        """The win, in words."""
        if not (win := self.win):
            return ""
        facts = f"{win.moves} moves, {clock(win.elapsed_ms)}, attempt {win.game.attempt}"
        return f"{facts}, assisted" if win.assisted else facts

    @property
    def shared_line(self) -> str:
        days = self.streak.current if self.daily.is_live else 0
        return f"{self.daily.deal.game_name}: {self.result}" + (f", {days} days running" if days > 1 else "")


@require_safe
@never_cache
def dailies(request: HttpRequest, day: str = "") -> HttpResponse:
    shown = _read_day(day) if day else daily.today()
    progress = _progress(request, _dailies_of(shown))
    context = {
        "is_today": shown == daily.today(),
        "tiles": [(each, _leader(each.daily), _top_cards(each.daily)) for each in progress],
        "earlier": daily.days_before(shown, DAYS_LISTED),
        **_sharing(request, shown, progress),
    }
    return render(request, "deals/day.html", context)


@require_safe
@never_cache
def play_daily(request: HttpRequest, variant: str) -> HttpResponse:
    return redirect(_daily_of(daily.today(), variant).deal)


@require_safe
@never_cache
def daily_ranking(request: HttpRequest, day: str, variant: str) -> HttpResponse:
    shown = _daily_of(_read_day(day), variant)
    progress = _progress(request, [shown])
    context: dict[str, Any] = entries_context(request, lambda *asked: rankings.daily_entries(shown, *asked))
    context |= {"daily": shown, "progress": progress[0], **_sharing(request, shown.day, progress)}
    return render(request, "deals/ranking.html", context)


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


def _daily_of(day: date, variant: str) -> Daily:
    rules = options_from(variant, {}).rules
    for each in _dailies_of(day):
        if each.variant == rules.key:
            return each
    raise Problem(404, f"{rules.name} had no daily on {day}.")


def _leader(shown: Daily) -> Win | None:
    entries = rankings.daily_entries(shown, assisted=False, order=rankings.BY_MOVES)
    return entries.select_related("player").order_by(*rankings.BY_MOVES).first()


def _top_cards(shown: Daily) -> list[Card]:
    """Of the first columns: these are face up in every game."""
    return [column[-1] for column in shown.deal.opening(GAMES[shown.variant]).columns[:4]]


def _progress(request: HttpRequest, shown: list[Daily]) -> list[Progress]:
    visitor = player_of(request)
    attempts = Game.objects.of(visitor).filter(deal__in=[each.deal_id for each in shown])
    games = {game.deal_id: game for game in attempts.order_by("attempt")}
    won = Win.objects.filter(player=visitor, daily__in=shown) if visitor.pk else Win.objects.none()
    wins = {win.deal_id: win for win in won.select_related("game").order_by("-pk")}
    streaks = daily.streaks(visitor)
    return [
        Progress(each, streaks[each.variant], wins.get(each.deal_id), games.get(each.deal_id))
        for each in shown
    ]


def _sharing(request: HttpRequest, day: date, progress: list[Progress]) -> dict[str, Any]:
    address = request.build_absolute_uri(reverse("daily-day", args=[day]))
    lines = [each.shared_line for each in progress if each.win]
    heading = f"Cardsite daily, {date_format(day, 'j F Y')}"
    return {"day": day, "share_text": "\n".join([heading, *lines, address]) if lines else ""}
