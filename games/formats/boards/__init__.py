"""Board text: fc-solve's format, with lines added for the piles of other games."""

from .lines import Order
from .reading import BoardReading, UnsureBoard, could_be_reached, interpret_board, read_board, write_board

__all__ = [
    "BoardReading",
    "Order",
    "UnsureBoard",
    "could_be_reached",
    "interpret_board",
    "read_board",
    "write_board",
]
