"""The rankings of players."""

from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.leaderboard import rankings
from games.leaderboard.paging import Order
from games.leaderboard.standings import FEWEST_WINS, LATEST_WINS
from games.leaderboard.weeks import ALL_TIME, this_week
from games.models import Standing
from games.views.common.forms import cleaned
from games.views.common.visitor import player_of

from . import downloads
from .filters import PlayerFilter, chosen_game, chosen_page

Measure = Standing.Measure


class Board(NamedTuple):
    tab: str
    column: str
    explanation: str
    header: str  # in a file
    order: Order = rankings.HIGHEST


def _boards() -> dict[str, Board]:
    par = _(
        "Par is the number of moves that the coach took to win a deal. This compares it with a player's "
        "latest {most} first attempts won without help, once there are {fewest}."
    ).format(most=LATEST_WINS, fewest=FEWEST_WINS)
    deals = _("A deal counts once, however often it is won.")
    streak = _("First attempts won in a row without help, in one game with the same options.")
    puzzles = _("One rating covers the puzzles of every game.")
    return {
        Measure.DEALS: Board(_("Deals"), _("Deals won"), deals, "deals"),
        Measure.STREAK: Board(_("Streak"), _("Longest streak"), streak, "streak"),
        Measure.PAR: Board(_("Par"), _("Against par"), par, "moves_per_1000_of_par", rankings.LOWEST),
        Measure.PUZZLES: Board(_("Puzzles"), _("Puzzle rating"), puzzles, "rating"),
    }


@require_safe
@never_cache
def player_ranking(request: HttpRequest, download: bool = False) -> HttpResponse:
    asked, visitor = cleaned(PlayerFilter(request.GET)), player_of(request)
    measure, weekly = asked["by"] or Measure.DEALS, asked["period"] == "week"
    variant = "" if measure == Measure.PUZZLES else chosen_game(request)
    assisted = measure == Measure.DEALS and asked["assisted"] == "yes"
    boards = _boards()
    rows, order = _rows(measure, variant, weekly, assisted, boards[measure].order)
    if download:
        columns = {"player": "player__name", boards[measure].header: order.key.lstrip("-")}
        return downloads.ranking_file(rows, order, columns, f"players-by-{measure}")
    page = chosen_page(request, rows, order)
    if visitor.pk:
        page.add_own(rankings.row_of(visitor.pk, rows), rows, order)
    context = {
        "variant": variant,
        "assisted": assisted,
        "weekly": weekly,
        "measure": measure,
        "boards": boards,
        "board": boards[measure],
        "page": page,
    }
    return render(request, "leaderboard/players.html", context)


def _rows(
    measure: str, variant: str, weekly: bool, assisted: bool, order: Order
) -> tuple[QuerySet[Any], Order]:
    if measure == Measure.DEALS and not weekly:
        return rankings.players(variant, assisted), rankings.BY_DEALS
    week = this_week() if weekly else ALL_TIME
    return rankings.standings(Measure.ASSISTED_DEALS if assisted else measure, variant, week), order
