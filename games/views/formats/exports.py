"""A game as text: its board, its deal and its moves. The same page checks a solution."""

import textwrap
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods

from games.deals.policy import Access, Help
from games.formats import write_board
from games.leaderboard.costs import cost_of_help
from games.models import Game
from games.views.common.addresses import game_at_deal, whole_number
from games.views.common.downloads import text_file
from games.views.common.htmx import HtmxRequest
from games.views.common.problems import Problem

from .forms import SolutionForm
from .step_through import checked


@require_http_methods(["GET", "HEAD", "POST"])
# Going back from the viewer must find the checked solution, so the page may stay in the browser's history.
@cache_control(private=True, no_cache=True)
def export_page(request: HtmxRequest, variant: str, source: str, slug: str) -> HttpResponse:
    game = _meant(request, game_at_deal(request, variant, source, slug))
    access = Access.to(game)
    if cause := access.why_withheld(Help.EXPORT):
        return render(request, "formats/export.html", {"game": game, "withheld": cause}, status=403)
    if "reveal" in request.POST:
        access.grant(Help.EXPORT)
        return redirect(request.get_full_path())
    context: dict[str, Any] = checked(request, game) if request.method == "POST" else {"form": SolutionForm()}
    texts = _texts(game)
    if request.method != "POST" and (wanted := request.GET.get("download")):
        if wanted not in texts:
            raise Problem(404, _("That is not on offer. Go back to the game, and choose Export."))
        return text_file(texts[wanted], f"{game.variant}-{game.deal.slug}-{wanted}.txt")
    context |= {"game": game, "texts": texts, "marked": Access.to(game).has(Help.IMPORT)}
    context["cost"] = cost_of_help(Access.to(game))
    return render(request, "formats/export.html", context, status=context["form"].status)


def _meant(request: HtmxRequest, game: Game) -> Game:
    """The table's link is made before the game has a row, so it finds an ended one by its attempt."""
    if not (attempt := whole_number(request.GET.get("attempt", ""))):
        return game
    alike = Game.objects.of(game.player).on(game.deal).filter(options=game.options, attempt=attempt)
    return alike.select_related("player", "deal").first() or game


def _texts(game: Game) -> dict[str, str]:
    texts = {}
    if Access.to(game).has(Help.EXPORT):
        texts["board"] = write_board(game.position)
        if game.ply:
            texts["deal"] = write_board(game.opening)
    if game.ply:
        texts["moves"] = textwrap.fill(game.move_text(), 60) + "\n"
    return texts
