"""`/solve/`: the verdict on a deal or a pasted board, and its solution."""

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.coach import jobs, solution
from games.deals import dealing, uploads
from games.deals.policy import Access, Help, Withheld
from games.engine import BadDealNumber, Rules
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

from .asking_first import ask_first
from .waiting import is_poll, poll_reply


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def solve_page(request: HtmxRequest) -> HttpResponse:
    fields, error, status = request.POST or request.GET, "", 200
    rules = GAMES["freecell"]
    try:
        rules = rules_chosen(fields)
        if request.method == "POST":
            deal = _deal_given(rules, fields.get("number", ""), fields.get("board", ""))
            access = Access(player_of(request), deal, rules)
            if question := ask_first(request, access, Help.SOLVER):
                return question
            solution.ask(access)
            if deal.board:
                uploads.keep(access.deal, access.player)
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
    access, here = Access(game.player, game.deal, game.rules), _solution_url(game.deal, game.options)
    if request.method == "POST":
        if question := ask_first(request, access, Help.SOLVER):
            return question
        try:
            solution.ask(access, longer="longer" in request.POST)
        except jobs.Unavailable as error:
            messages.info(request, str(error))
        return redirect(here)
    found, opening = solution.tell(access), access.opening
    if is_poll(request):
        return poll_reply(request, found.pending)
    context = {"game": game, "here": here, **found._asdict()}
    if found.moves is None:
        waiting = {
            "progress": found.pending and jobs.progress(found.pending),
            "board_view": board_view(opening),
        }
        return render(request, "coach/verdict.html", context | waiting)
    if "download" in request.GET:
        return text_file(write_moves(found.moves, opening) + "\n", f"{slugify(str(game.deal))}-solution.txt")
    return show_line(request, "coach/solution.html", opening, found.moves, context)


def _deal_given(rules: Rules, number: str, board: str) -> Deal:
    """It has no row until the question is taken."""
    if number.strip() and board.strip():
        raise FormatError(_("Give a deal number or paste a board, not both."))
    if number.strip():
        return dealing.numbered(rules, read_deal_number(number))
    if board.strip():
        return dealing.of_board(read_board(board, rules))
    raise FormatError(_("Give a deal number or paste a board."))


def _solution_url(deal: Deal, options: str) -> str:
    return reverse("solution", args=[deal.variant, deal.source, deal.slug], query=QueryDict(options))
