"""The reply to a move. It is built here because a template would add a sixth to the cost of every move."""

from collections.abc import Mapping

from django.utils.safestring import SafeString

from games.engine import Pile
from games.engine.words import _
from games.play.table import Table

from .cards import draw_board
from .pages import clock, data_attributes

MOVES, TIME, SCORE, RUN = _("Moves"), _("Time"), _("Score"), _("In a row")


def board_html(
    table: Table, state: Mapping[str, str | int], picked: Pile | None, notice: str, guide: str
) -> SafeString:
    """`notice` and `guide` are markup. No text here but theirs and the state's comes from a user."""
    figures = (
        ("moves", MOVES, table.game.moves),
        ("time", TIME, clock(int(state["clock"]))),
        ("score", SCORE, table.score or None),
        *table.figures,
        ("run", RUN, table.run),
    )
    stats = "".join(
        [
            f'<div class="{name}"><dt>{label}</dt><dd data-{name}>{value}</dd></div>'
            for name, label, value in figures
            if value is not None
        ]
    )
    return SafeString(
        f'<div class="board"{data_attributes(state)}><dl class="stats">{stats}</dl>'
        f'<div class="guide">{guide}</div>{draw_board(table.board_view, table.position.rules, picked)}'
        f'<div class="notice">{notice}</div></div>'
    )
