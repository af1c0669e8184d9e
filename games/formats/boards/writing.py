"""Writing a position as board text."""

from games.engine import Position


def write_board(position: Position) -> str:
    """The whole position as text, face-down cards and stock included."""
    return str(position)
