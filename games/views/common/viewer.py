"""Stepping through a line of play on the table: replays and the answers to puzzles."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _

from games.deals.policy import Access, Help
from games.engine import Move, Position, narration
from games.engine.moves import apply, make
from games.engine.position import Step
from games.models import Game
from games.play import history
from games.play.table import board_view

from .addresses import whole_number
from .htmx import HtmxRequest
from .problems import Problem
from .visitor import player_of


def show_game(request: HtmxRequest, template: str, game: Game, context: Mapping[str, Any]) -> HttpResponse:
    """As `show_line`, for the moves of a stored game. A step costs the same however long the game is."""
    if not (request.htmx or Access(player_of(request), game.deal, game.rules).why_withheld(Help.SOLVER)):
        fields = QueryDict(game.options).dict() | {"moves": game.move_text()}
        context = {**context, "analysed": {"deal": game.deal, "fields": fields}}
    return _show(request, template, game.opening, game.moves, partial(history.step_at, game), context)


def show_line(
    request: HtmxRequest, template: str, start: Position, moves: Sequence[Move], context: Mapping[str, Any]
) -> HttpResponse:
    """Show the position after `at` of these legal moves. `template` extends viewer.html."""

    def step_at(number: int) -> Step:
        before, move = reduce(apply, moves[: number - 1], start), moves[number - 1]
        return make(before, move)

    return _show(request, template, start, len(moves), step_at, context)


def _show(
    request: HtmxRequest,
    template: str,
    start: Position,
    length: int,
    step_at: Callable[[int], Step],
    context: Mapping[str, Any],
) -> HttpResponse:
    # A step button follows the slider in the form, and the last value wins.
    wanted = request.GET.get("at", "0")
    if (asked := whole_number(wanted)) is None:
        raise Problem(400, _("“{text}” is not the number of a move.").format(text=wanted[:20]))
    at = min(asked, length)
    step = step_at(at) if at else None
    position = step.after if step else start
    line = {
        "position": position,
        "board_view": board_view(position),
        "at": at,
        "length": length,
        "previous": max(at - 1, 0),
        "next": min(at + 1, length),
        "words": narration.report([step]) if step else "",
    }
    chosen = "common/_viewer_board.html" if request.htmx else template
    response = render(request, chosen, {"line": line, **context})
    patch_vary_headers(response, ["HX-Request"])
    return response
