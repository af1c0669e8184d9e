"""Reading and writing decks, boards and moves. Only the names in `__all__` are public."""

from .boards import read_board, write_board
from .decks import read_decks
from .errors import FormatError
from .hands import read_hand
from .notation import read_move, write_moves
from .text import decode
from .verifying import check_solution

__all__ = [
    "FormatError",
    "check_solution",
    "decode",
    "read_board",
    "read_decks",
    "read_hand",
    "read_move",
    "write_board",
    "write_moves",
]
