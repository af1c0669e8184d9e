"""Two wins of a deal, on the analysis board."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.deals.policy import Access
from games.leaderboard.paging import Page
from games.models import Deal, Player, SolvedDeal, Win
from games.templatetags.charts import chart_of
from games.templatetags.leaderboard import moves
from games.views.coach.analysis.board import Board
from games.views.common.addresses import whole_number
from games.views.common.htmx import HtmxRequest
from games.views.common.late_forms import same_visitor
from games.views.common.problems import Problem
from games.views.common.visitor import player_of

from .replay import ask_before_showing, visible_win

OWN_WINS_OFFERED = 5


def menus(
    visitor: Player, deal: Deal, options: str, page: Page[Win], rankings: Iterable[SolvedDeal]
) -> list[SafeString]:
    """The options of the two menus on a deal's page. They open on the visitor's latest win and the best."""
    own = Win.objects.filter(player=visitor.pk, deal=deal.pk, options=options).select_related("player")
    latest = list(own.order_by("-pk")[:OWN_WINS_OFFERED]) if visitor.pk else []
    records = [each.fewest for each in rankings if each.options == options]
    wins = list(dict.fromkeys([*latest[:1], *records, *latest, *(row for place, row in page.rows)]))
    labels = [(win.pk, win.player.name, moves(win.moves)) for win in wins]
    return [
        format_html_join(
            "",
            '<option value="{}"{}>{} · {}</option>',
            ((pk, " selected" * (pk == chosen.pk), *words) for pk, *words in labels),
        )
        for chosen in (wins[:2] if len(wins) > 1 else [])
    ]


class Comparison(Board):
    """The first win is the main line, and the board opens where the second leaves it."""

    template = "leaderboard/compare.html"

    def __init__(self, request: HtmxRequest, wins: list[Win]) -> None:
        first, second = self.wins = wins
        super().__init__(request, Access(player_of(request), first.deal, first.rules), first.game.move_text())
        self.first_shown = self.tree.compare(self.tree.root, second.game.move_text(), "other").number
        self.tree.given = len(self.tree.nodes)
        self.kept = {"win": str(first.pk), "against": str(second.pk)}

    def more(self) -> dict[str, Any]:
        nodes, longest = self.tree.nodes, max(win.moves for win in self.wins)
        lines = (nodes[self.wins[0].moves].path(), nodes[self.tree.given - 1].path())
        charts = [chart_of([(n.depth, n.position.progress) for n in line], longest, 1) for line in lines]
        return {"charts": charts, "are_same": self.first_shown == self.wins[0].moves}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@same_visitor
def compare(request: HtmxRequest) -> HttpResponse:
    fields = request.GET.dict() | request.POST.dict()
    numbers = [whole_number(fields.get(name, "")) or 0 for name in ("win", "against")]
    if numbers[0] == numbers[1]:
        raise Problem(400, _("Choose two different wins to compare."))
    wins = [visible_win(request, number) for number in numbers]
    if len({(win.deal_id, win.options) for win in wins}) > 1:
        raise Problem(400, _("Only wins of the same deal, with the same options, can be compared."))
    if question := ask_before_showing(request, wins, request.get_full_path()):
        return question
    if request.method == "POST" and "at" not in request.POST:
        return redirect(request.get_full_path())
    return Comparison(request, wins).respond()
