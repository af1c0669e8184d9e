"""Checking a solution that a player brings, and stepping through it."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from games.deals.policy import Access, Help
from games.engine import IllegalMove
from games.formats import FormatError, check_solution, write_moves
from games.formats.notation import walk
from games.models import Game
from games.views.common.addresses import game_with_options, options_from
from games.views.common.htmx import HtmxRequest
from games.views.common.problems import Problem
from games.views.common.viewer import show_line

from .forms import SolutionForm, StepsForm, first_error


def checked(request: HtmxRequest, game: Game) -> dict[str, Any]:
    """The export page's context for a posted solution. Text that cannot be read is no help."""
    form = SolutionForm(request.POST, request.FILES)
    if not form.is_valid():
        return {"form": form}
    start, made = (game.position, game.move_text().split()) if form.from_here else (game.opening, [])
    try:
        solution = check_solution(form.content, start)
    except FormatError as error:
        form.refuse(error)
        return {"form": form}
    game.player, game.deal = Access.to(game).grant(Help.IMPORT)
    line = " ".join([*made, write_moves(solution.moves, start)])
    shown = {"moves": line, "at": len(made), "verdict": solution.verdict_after(len(made))}
    return {"form": form, "solution": solution, "steps": QueryDict(game.query).dict() | shown}


@require_POST
def step_through(request: HtmxRequest, variant: str, source: str, slug: str) -> HttpResponse:
    """Each step posts the line again. It can turn up hidden cards, so it counts as seeing a solution."""
    game = game_with_options(request, options_from(variant, request.POST), source, slug)
    form = StepsForm(request.POST)
    if not form.is_valid():
        raise Problem(413, first_error(form))
    # First, since the reason that a move is illegal can name a hidden card.
    Access.to(game).grant(Help.IMPORT)
    opening = game.opening
    try:
        moves = [step.move for step in walk(form.cleaned_data["moves"], opening)]
    except (FormatError, IllegalMove) as error:
        raise Problem(400, f"These moves do not fit this deal. {error}") from error
    context = {"game": game, "verdict": form.cleaned_data["verdict"]}
    return show_line(request, "formats/solution.html", opening, moves, context)
