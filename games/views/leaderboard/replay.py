"""Watching a win, and downloading its moves."""

import textwrap

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.deals.policy import Access, Help
from games.leaderboard.costs import cost_of_help
from games.models import Win
from games.views.common.downloads import text_file
from games.views.common.htmx import HtmxRequest
from games.views.common.late_forms import same_visitor
from games.views.common.problems import Problem
from games.views.common.viewer import show_game
from games.views.common.visitor import player_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@same_visitor
def replay(request: HtmxRequest, pk: int, download: bool = False) -> HttpResponse:
    win = visible_win(request, pk)
    if question := ask_before_showing(request, [win], win.get_absolute_url()):
        return question
    if download:
        Access(player_of(request), win.deal, win.rules).require(Help.MOVES)
        return _moves_file(win)
    if request.method == "POST":
        return redirect(win)
    return show_game(request, "leaderboard/replay.html", win.game, {"win": win})


def visible_win(request: HttpRequest, pk: int) -> Win:
    win = Win.objects.select_related("player", "deal__daily", "game__deal").filter(pk=pk).first()
    if not win or (win.player.hidden and win.player != player_of(request)):
        raise Problem(404, _("There is no replay at this address. Its entry may have been removed."))
    return win


def ask_before_showing(request: HttpRequest, wins: list[Win], address: str) -> HttpResponse | None:
    """Another player's moves count as help, so the visitor must first agree to that with a POST."""
    visitor = player_of(request)
    if all(win.player == visitor for win in wins):
        return None
    access = Access(visitor, wins[0].deal, wins[0].rules)
    context = {"win": wins[0], "wins": wins, "address": address}
    if cause := access.why_withheld(Help.REPLAY):
        return render(request, "leaderboard/replay_choice.html", context | {"withheld": cause}, status=403)
    if request.method == "POST":
        access.grant(Help.REPLAY)
    elif not access.has(Help.REPLAY):
        return render(request, "leaderboard/replay_choice.html", context | {"cost": cost_of_help(access)})
    return None


def _moves_file(win: Win) -> HttpResponse:
    # On a line of comment, and with nothing that would start a spreadsheet's cell, a name is only text.
    name = " ".join(win.player.name.translate(str.maketrans(',;"', "   ")).split())
    title = f"{win.deal.game_name} {win.deal.number or win.deal.label}"
    lines = [
        f"# {title} ({win.options_label})" if win.options else f"# {title}",
        f"# Won by {name} in {win.moves} moves",
        *textwrap.wrap(win.game.move_text()),
    ]
    return text_file("\n".join(lines) + "\n", f"{win.deal.variant}-{win.deal.slug}-win-{win.pk}.txt")
