"""The reply to a move. It is built here because a template would add a sixth to the cost of every move."""

from collections.abc import Mapping

from django.utils.safestring import SafeString

from games.engine import Pile
from games.play.table import Table

from .cards import draw_board
from .pages import clock, data_attributes


def board_html(
    table: Table, state: Mapping[str, str | int], picked: Pile | None, notice: str, guide: str
) -> SafeString:
    """`notice` and `guide` are markup. No text here but theirs and the state's comes from a user."""
    figures = {
        ("Moves", "moves"): table.game.moves,
        ("Time", "time"): clock(int(state["clock"])),
        ("Score", "score"): table.score or None,
        **{(str(label), key): value for key, label, value in table.figures},
        ("Run", "run"): table.run,
    }
    stats = "".join(
        [
            f'<div class="{name}"><dt>{label}</dt><dd data-{name}>{value}</dd></div>'
            for (label, name), value in figures.items()
            if value is not None
        ]
    )
    return SafeString(
        f'<div class="board"{data_attributes(state)}><dl class="stats">{stats}</dl>'
        f'<div class="guide">{guide}</div>{draw_board(table.board_view, table.position.rules, picked)}'
        f'<div class="notice">{notice}</div></div>'
    )
