"""`/analysis/`: choosing a deal or pasting a board, and the board for it."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.coach import searches, verdict
from games.deals import dealing, uploads
from games.deals.policy import Access, Help, Withheld
from games.engine import BadDealNumber, Rules
from games.engine.catalogue import GAMES, options_key
from games.formats import FormatError, read_board
from games.formats.numbers import read_deal_number
from games.models import Deal
from games.views.coach.asking_first import ask_first
from games.views.common.addresses import game_with_options, options_from
from games.views.common.downloads import text_file
from games.views.common.game_menu import menu_context, rules_chosen
from games.views.common.htmx import HtmxRequest
from games.views.common.problems import Problem
from games.views.common.visitor import player_of

from .board import Board, board_url, par_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def start_page(request: HtmxRequest) -> HttpResponse:
    fields, error, status = request.POST or request.GET, "", 200
    rules = GAMES["freecell"]
    try:
        rules = rules_chosen(fields)
        if request.method == "POST":
            deal = _deal_given(rules, fields.get("number", ""), fields.get("board", ""))
            access = Access(player_of(request), deal, rules)
            if question := ask_first(request, access, Help.SOLVER):
                return question
            verdict.ask_for_par(access)
            if deal.board:
                uploads.keep(access.deal, access.player)
            return redirect(board_url(deal, options_key(rules)))
    except (BadDealNumber, FormatError, Problem) as fault:
        error, status = str(fault), 400
    except Withheld as fault:
        error, status = str(fault), fault.status
    context = {"given": fields, "error": error, **menu_context(rules)}
    return render(request, "coach/analysis/start.html", context, status=status)


def _deal_given(rules: Rules, number: str, board: str) -> Deal:
    """It has no row until the question is taken."""
    if number.strip() and board.strip():
        raise FormatError(_("Give a deal number or paste a board, not both."))
    if number.strip():
        return dealing.numbered(rules, read_deal_number(number))
    if board.strip():
        return dealing.of_board(read_board(board, rules))
    raise FormatError(_("Give a deal number or paste a board."))


class DealBoard(Board):
    """With no moves in its address, it shows par."""

    template = "coach/analysis/deal.html"
    starts_with_par = True

    def more(self) -> dict[str, Any]:
        found = self.deal_facts.analysis
        return {
            "may_search_on": found and not self.par_job and not found.settles(searches.MOST_EFFORT),
            "download_url": board_url(self.access.deal, urlencode(self.kept | {"download": "1"})),
        }


def access_at(request: HtmxRequest, variant: str, source: str, slug: str) -> Access:
    """Raises Withheld unless the deal may be analysed."""
    game = game_with_options(
        request, options_from(variant, request.GET.dict() | request.POST.dict()), source, slug
    )
    access = Access.to(game)
    access.require(Help.SOLVER)
    return access


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def deal_page(request: HtmxRequest, variant: str, source: str, slug: str) -> HttpResponse:
    access = access_at(request, variant, source, slug)
    if "download" in request.GET and (line := par_of(access)):
        return text_file(line + "\n", f"{slugify(str(access.deal))}-solution.txt")
    return DealBoard(request, access).respond()
