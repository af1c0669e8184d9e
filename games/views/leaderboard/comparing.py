"""Two wins of a deal, side by side."""

from collections.abc import Iterable
from itertools import takewhile, zip_longest
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.engine import Position, narration
from games.engine.moves import shape
from games.formats.notation import walk
from games.leaderboard.paging import Page
from games.models import Deal, Player, SolvedDeal, Win
from games.play.table import board_view
from games.templatetags.charts import chart_of
from games.templatetags.leaderboard import moves
from games.views.common.addresses import whole_number
from games.views.common.late_forms import same_visitor
from games.views.common.problems import Problem

from .replay import ask_before_showing, visible_win

OWN_WINS_OFFERED = 5


class Line(NamedTuple):
    win: Win
    positions: list[Position]  # from the deal
    words: list[str]  # for each move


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


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@same_visitor
def compare(request: HttpRequest) -> HttpResponse:
    """`win`, given twice, names them."""
    numbers = [whole_number(text) or 0 for text in request.GET.getlist("win")]
    if len(numbers) != 2 or numbers[0] == numbers[1]:
        raise Problem(400, _("Choose two different wins to compare."))
    wins = [visible_win(request, number) for number in numbers]
    if len({(win.deal_id, win.options) for win in wins}) > 1:
        raise Problem(400, _("Only wins of the same deal, with the same options, can be compared."))
    if question := ask_before_showing(request, wins, request.get_full_path()):
        return question
    if request.method == "POST":
        return redirect(request.get_full_path())
    first, second = lines = [_line_of(win) for win in wins]
    # Which free cell or space a card went to makes no difference.
    pairs = zip(first.positions[1:], second.positions[1:], strict=False)
    shared = len(list(takewhile(lambda pair: shape(pair[0]) == shape(pair[1]), pairs)))
    longest = max(win.moves for win in wins)
    replays = [win.get_absolute_url() for win in wins]
    context = {
        "win": wins[0],
        "lines": [
            (line.win, chart_of(list(enumerate(each.progress for each in line.positions)), longest, 1))
            for line in lines
        ],
        "shared": shared,
        "longest": longest,
        "board_view": board_view(first.positions[shared]),
        "rows": [
            (number, list(zip(replays, words, strict=True)))
            for number, words in enumerate(zip_longest(first.words, second.words), 1)
            if number > shared
        ],
    }
    return render(request, "leaderboard/compare.html", context)


def _line_of(win: Win) -> Line:
    line = Line(win, [win.game.opening], [])
    for step in walk(win.game.move_text(), line.positions[0]):
        line.words.append(str(narration.report([step])))
        line.positions.append(step.after)
    return line
