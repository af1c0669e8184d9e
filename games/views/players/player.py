"""A player's statistics, which are also their public page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.leaderboard import standings, stars, statistics
from games.models import Player, Win
from games.views.common.problems import Problem
from games.views.common.visitor import is_visitor, player_of

WINS_SHOWN = 6
# The chart's scale, in per cent of par: it spans at least the first, and cuts bars off at the second.
LEAST_SCALE, LONGEST_BAR = 10, 200


@require_safe
@never_cache
def own_page(request: HttpRequest) -> HttpResponse:
    return _page(request, player_of(request), is_own=True)


@require_safe
@never_cache
def player_page(request: HttpRequest, pk: int) -> HttpResponse:
    player = Player.objects.filter(pk=pk).first()
    is_own = player is not None and is_visitor(request, player)
    if player is None or (player.hidden and not is_own):
        raise Problem(404, _("No player has this page."))
    return _page(request, player, is_own)


def _page(request: HttpRequest, player: Player, is_own: bool) -> HttpResponse:
    context: dict[str, Any] = {"player": player, "is_own": is_own}
    if player.pk:
        figures = statistics.of(player)
        context |= {
            "figures": figures,
            "par_chart": _par_chart(figures.trend.wins),
            "latest_wins": min(len(figures.trend.wins), standings.LATEST_WINS),
            "busiest_day": max(day.played for day in figures.days.values()),
            "earned": stars.of(player),
            "wins": player.wins.select_related("deal__daily").order_by("-won_at", "-pk")[:WINS_SHOWN],
        }
    return render(request, "players/player.html", context)


def _par_chart(wins: list[Win]) -> dict[str, Any]:
    """A bar for each win, up from the line of par or down from it. SVG's y runs downwards."""
    overs = [min(round(100 * win.moves / (win.par or win.moves)) - 100, LONGEST_BAR) for win in wins]
    highest, lowest = max([LEAST_SCALE, *overs]), min([-2, *overs])
    bars = [
        {"win": win, "y": -max(over, 0), "height": abs(over) or 1, "is_over": over > 0}
        for win, over in zip(wins, overs, strict=True)
    ]
    return {
        "bars": bars,
        "top": -highest,
        "width": max(len(bars), standings.LATEST_WINS),
        "height": highest - lowest,
    }
