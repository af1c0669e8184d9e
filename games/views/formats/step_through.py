"""Checking a solution that a player brings, and stepping through it."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from games.deals.policy import Access, Help
from games.engine import IllegalMove
from games.formats import FormatError, check_solution, write_moves
from games.formats.move_text import MAX_MOVES
from games.formats.notation import walk
from games.models import Game
from games.views.common.addresses import game_with_options, options_from
from games.views.common.htmx import HtmxRequest
from games.views.common.problems import Problem
from games.views.common.uploads import sent_with
from games.views.common.viewer import show_line

# A game's own moves, then a solution and the automatic moves that it leaves out.
MOST_STEPS = 3 * MAX_MOVES


def checked(request: HtmxRequest, game: Game) -> dict[str, Any]:
    """The export page's context for a posted solution. Text that cannot be read is no help."""
    sent, from_here = sent_with(request), request.POST.get("start") == "here"
    context: dict[str, Any] = {"sent": sent, "from_here": from_here}
    if sent.cause:
        return context
    start, made = (game.position, game.move_text().split()) if from_here else (game.opening, [])
    try:
        solution = check_solution(sent.text, start)
    except FormatError as error:
        sent.refuse(error)
        return context
    game.player, game.deal = Access.to(game).grant(Help.IMPORT)
    line = " ".join([*made, write_moves(solution.moves, start)])
    steps = QueryDict(game.query).dict() | {"moves": line, "at": len(made), "verdict": solution.verdict}
    return context | {"solution": solution, "steps": steps}


@require_POST
def step_through(request: HtmxRequest, variant: str, source: str, slug: str) -> HttpResponse:
    """Each step posts the line again. It can turn up hidden cards, so it is held to a solution's terms."""
    game = game_with_options(request, options_from(variant, request.POST), source, slug)
    text = request.POST.get("moves", "")
    if len(text.split()) > MOST_STEPS:
        raise Problem(413, f"A solution can have {MAX_MOVES:,} moves.")
    # First, since the reason that a move is illegal can name a hidden card.
    Access.to(game).grant(Help.IMPORT)
    opening = game.opening
    try:
        moves = [move for move, _ in walk(text, opening)]
    except (FormatError, IllegalMove) as error:
        raise Problem(400, f"These moves do not fit this deal. {error}") from error
    context = {"game": game, "verdict": request.POST.get("verdict", "")}
    return show_line(request, "formats/solution.html", opening, moves, context)
