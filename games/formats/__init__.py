"""Reading and writing decks, boards and moves. Only the names in `__all__` are public."""

from .errors import FormatError
from .notation import read_move, write_moves

__all__ = ["FormatError", "read_move", "write_moves"]
