"""The rankings of players."""

from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.leaderboard import rankings
from games.leaderboard.paging import Order
from games.leaderboard.standings import FEWEST_WINS, LATEST_WINS
from games.leaderboard.weeks import ALL_TIME, this_week
from games.models import Standing
from games.views.common.forms import cleaned
from games.views.common.visitor import player_of

from .filters import PlayerFilter, chosen_game, chosen_page

Measure = Standing.Measure


class Board(NamedTuple):
    tab: str
    column: str
    explanation: str
    order: Order = rankings.HIGHEST


BOARDS: dict[str, Board] = {
    Measure.DEALS: Board("Deals", "Deals solved", "A deal counts once, however often it is won."),
    Measure.STREAK: Board(
        "Streak", "Longest streak", "First attempts at one game, won in a row without help."
    ),
    Measure.PAR: Board(
        "Par",
        "Against par",
        f"Moves against the solver's, over a player's latest {LATEST_WINS} first attempts won without help. "
        f"It takes {FEWEST_WINS} to be ranked.",
        rankings.LOWEST,
    ),
    Measure.PUZZLES: Board("Puzzles", "Puzzle rating", "One rating covers the puzzles of every game."),
}


@require_safe
@never_cache
def player_ranking(request: HttpRequest) -> HttpResponse:
    asked, visitor = cleaned(PlayerFilter(request.GET)), player_of(request)
    measure, weekly = asked["by"] or Measure.DEALS, asked["period"] == "week"
    variant = "" if measure == Measure.PUZZLES else chosen_game(request)
    assisted = measure == Measure.DEALS and asked["assisted"] == "yes"
    rows, order = _rows(measure, variant, weekly, assisted)
    page = chosen_page(request, rows, order)
    if visitor.pk:
        page.add_own(rankings.row_of(visitor.pk, rows), rows, order)
    context = {
        "variant": variant,
        "assisted": assisted,
        "weekly": weekly,
        "measure": measure,
        "boards": BOARDS,
        "board": BOARDS[measure],
        "page": page,
    }
    return render(request, "leaderboard/players.html", context)


def _rows(measure: str, variant: str, weekly: bool, assisted: bool) -> tuple[QuerySet[Any], Order]:
    if measure == Measure.DEALS and not weekly:
        return rankings.players(variant, assisted), rankings.BY_DEALS
    week = this_week() if weekly else ALL_TIME
    return rankings.standings(Measure.ASSISTED_DEALS if assisted else measure, variant, week), BOARDS[
        measure
    ].order
