"""Board text: fc-solve's format, extended for a stock, face-down cards and patterns."""

from .lines import MAX_LENGTH, Order
from .reading import READ_AS, BoardReading, interpret_board, read_board
from .writing import write_board

__all__ = ["MAX_LENGTH", "READ_AS", "BoardReading", "Order", "interpret_board", "read_board", "write_board"]
