"""The review of a finished game, and trying again from any position of it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.coach import review
from games.deals import dealing, uploads
from games.deals.policy import Access, Help, Withheld
from games.models import Game
from games.views.common.addresses import named_url, own_game
from games.views.common.htmx import HtmxRequest
from games.views.common.problems import Problem

from .analysis.board import Board
from .analysis.reviewed import ReviewBoard


def _finished(request: HtmxRequest, key: str) -> Game:
    game = own_game(request, key)
    if not game.is_over:
        raise Problem(400, _("A game is reviewed once it has been won or given up."))
    return game


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review_page(request: HtmxRequest, key: str) -> HttpResponse:
    """A post that names no position asks for the review."""
    game = _finished(request, key)
    if request.method != "POST" or "at" in request.POST:
        return ReviewBoard(request, game).respond()
    try:
        review.ask(game)
    except Withheld as error:
        messages.info(request, str(error))
    return redirect("review", key)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def shorter_way(request: HtmxRequest, key: str, ply: int) -> HttpResponse:
    """The coach's line from an entry of the game's log. It is help, so a post must first mark the deal."""
    game = _finished(request, key)
    if request.method == "POST":
        Access.to(game).grant(Help.SOLVER)
    at = game.log.filter(ply=ply).values_list("moves", flat=True).first() or 0
    return redirect(reverse("review", args=[key], query={"at": at, "add": at}))


@require_POST
def try_again(request: HtmxRequest, key: str) -> HttpResponse:
    """An unranked game from that position. Help with it counts as help with the deal that it came from."""
    game = _finished(request, key)
    Access.to(game).require(Help.REVIEW)
    node = Board(request, Access.to(game), game.move_text()).read()
    if node.position.is_won:
        messages.info(request, _("The game is won there. Step back to an earlier move first."))
        return redirect(reverse("review", args=[key], query={"at": game.moves}))
    board = uploads.keep(dealing.from_board(node.position, origin=game.deal), game.player)
    return redirect(named_url(board, game.query, game.title, node.depth))
