"""The review of a finished game, a shorter way through it, and trying again from any moment."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.coach import jobs, review, verdict
from games.deals import dealing, uploads
from games.deals.policy import Access, Help, Withheld
from games.models import Game
from games.play import history
from games.templatetags.charts import chart_of
from games.views.common.addresses import named_url, own_game
from games.views.common.forms import cleaned
from games.views.common.htmx import HtmxRequest
from games.views.common.problems import Problem
from games.views.common.viewer import show_game, show_line

from .forms import MomentForm
from .waiting import is_poll, poll_reply

MEASURES = {
    "chance": gettext_lazy("Your chance of winning"),
    "moves": gettext_lazy("Moves still needed"),
    "progress": gettext_lazy("Progress"),
}


def _finished(request: HtmxRequest, key: str) -> Game:
    game = own_game(request, key)
    if not game.is_over:
        raise Problem(400, _("A game is reviewed once it has been won or given up."))
    return game


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review_page(request: HtmxRequest, key: str) -> HttpResponse:
    game = _finished(request, key)
    if request.htmx and request.method != "POST" and not is_poll(request):
        return show_game(request, "coach/review.html", game, {})
    if request.method == "POST":
        try:
            review.ask(game)
        except Withheld as error:
            messages.info(request, str(error))
        return redirect("review", key)
    told = review.tell(game)
    pending = told.job if told.job and told.job.is_open else None
    if is_poll(request) and not pending:
        return poll_reply(request, None)
    if "at" not in request.GET and told.is_ready and told.moments and told.moments[0].turn.at:
        return redirect(f"{request.path}?at={told.moments[0].turn.at}")
    values = [(point.turn.at, point.value) for point in told.points]
    context: dict[str, Any] = {
        "game": game,
        "review": told,
        "par": told.is_ready and (analysis := verdict.tell(Access.to(game)).analysis) and analysis.par,
        "progress": pending and jobs.progress(pending),
        "measure": MEASURES[told.measure],
        "chart": chart_of(values, game.moves, None if told.measure == "moves" else 1),
    }
    if is_poll(request):
        return render(request, "coach/_review_so_far.html", context)
    return show_game(request, "coach/review.html", game, context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def shorter_way(request: HtmxRequest, key: str, ply: int) -> HttpResponse:
    """It is the solver's line, so a post must first mark the deal."""
    game = _finished(request, key)
    if request.method == "POST":
        Access.to(game).grant(Help.SOLVER)
        return redirect(request.path)
    if not (found := review.tell(game).shorter_way(ply)):
        return redirect("review", key)
    return show_line(request, "coach/shorter_way.html", *found, {"game": game})


@require_POST
def try_again(request: HtmxRequest, key: str) -> HttpResponse:
    """An unranked game from that position. Help with it counts as help with the deal that it came from."""
    game = _finished(request, key)
    at = min(cleaned(MomentForm(request.POST))["at"] or 0, game.moves)
    position = history.step_at(game, at).after if at else game.opening
    if position.is_won:
        messages.info(request, _("The game is won there. Step back to an earlier move first."))
        return redirect(reverse("review", args=[key], query={"at": at}))
    Access.to(game).require(Help.REVIEW)
    board = uploads.keep(dealing.from_board(position, origin=game.deal), game.player)
    return redirect(named_url(board, game.query, game.title, at))
