"""`/solve/`: the verdict on a deal or a pasted board, and its solution."""

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.coach import analyses, jobs, solve_requests
from games.coach.lines import continuation
from games.deals import dealing, uploads
from games.deals.policy import Withheld
from games.engine import BadDealNumber, Position, Rules
from games.engine.catalogue import GAMES, options_key
from games.formats import FormatError, read_board, write_moves
from games.formats.numbers import read_deal_number
from games.models import Deal
from games.play.table import board_view
from games.views.common.addresses import game_at_deal
from games.views.common.downloads import text_file
from games.views.common.game_menu import menu_context, rules_chosen
from games.views.common.htmx import HtmxRequest
from games.views.common.problems import Problem
from games.views.common.viewer import show_line
from games.views.common.visitor import player_of

from .waiting import is_poll, poll_reply


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def solve_page(request: HtmxRequest) -> HttpResponse:
    fields, error, status = request.POST or request.GET, "", 200
    rules = GAMES["freecell"]
    try:
        rules = rules_chosen(fields)
        if request.method == "POST":
            deal, opening = _deal_given(rules, fields.get("number", ""), fields.get("board", ""))
            solve_requests.ask(player_of(request), deal, opening)
            if deal.board:
                uploads.keep(deal, player_of(request))
            return redirect(_solution_url(deal, options_key(rules)))
    except (BadDealNumber, FormatError, Problem) as fault:
        error, status = str(fault), 400
    except Withheld as fault:
        error, status = str(fault), fault.status
    context = {"given": fields, "error": error, **menu_context(rules)}
    return render(request, "coach/solve.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def solution_page(request: HtmxRequest, variant: str, source: str, slug: str) -> HttpResponse:
    game = game_at_deal(request, variant, source, slug)
    player, deal, opening = game.player, game.deal, game.opening
    here = _solution_url(deal, game.options)
    if request.method == "POST":
        try:
            solve_requests.ask(player, deal, opening, longer="longer" in request.POST)
        except Withheld as error:
            messages.info(request, str(error))
        return redirect(here)
    pending = solve_requests.pending(player, deal, opening)
    if is_poll(request):
        return poll_reply(request, pending)
    try:
        analysis = solve_requests.found(player, deal, opening)
    except Withheld as error:
        raise Problem(error.status, error) from error
    context = {"game": game, "analysis": analysis, "here": here}
    if analysis and (moves := continuation(analysis, opening)) is not None:
        if "download" in request.GET:
            return text_file(write_moves(moves, opening) + "\n", f"{slugify(str(deal))}-solution.txt")
        return show_line(request, "coach/solution.html", opening, moves, context)
    waiting = {
        "progress": pending and jobs.progress(pending),
        "longest": analyses.LONGEST_LOOK,
        "board_view": board_view(opening),
    }
    return render(request, "coach/verdict.html", context | waiting)


def _deal_given(rules: Rules, number: str, board: str) -> tuple[Deal, Position]:
    if bool(number.strip()) == bool(board.strip()):
        raise FormatError("Give a deal number or paste a board" + (", not both." if board.strip() else "."))
    if number.strip():
        deal = dealing.numbered(rules, read_deal_number(number))
    else:
        deal = dealing.from_board(read_board(board, rules))
    return deal, deal.opening(rules)


def _solution_url(deal: Deal, options: str) -> str:
    return reverse("solution", args=[deal.variant, deal.source, deal.slug], query=QueryDict(options))
