"""Checking a solution that a player brings, and stepping through it."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from games.deals.policy import Access, Help
from games.formats import FormatError, check_solution, write_moves
from games.models import Game
from games.views.coach.analysis.board import board_url
from games.views.coach.analysis.pages import DealBoard, access_at
from games.views.common.htmx import HtmxRequest

from .forms import SolutionForm

LONGEST_VERDICT = 500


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
    """Open the moves on the analysis board. They can turn up hidden cards, so that counts as help."""
    access = access_at(request, variant, source, slug)
    access.grant(Help.IMPORT)
    messages.info(request, request.POST.get("verdict", "")[:LONGEST_VERDICT])
    board = DealBoard(request, access)
    board.path = board_url(access.deal)
    return board.respond()
