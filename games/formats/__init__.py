"""Reading and writing decks, boards and moves. Only the names in `__all__` are public."""

from .boards import read_board, write_board
from .errors import FormatError
from .notation import read_move, write_moves
from .text import decode

__all__ = ["FormatError", "decode", "read_board", "read_move", "write_board", "write_moves"]
