"""A move of a game with cells, packed into an integer."""

from ..search.compiling import portable

# Where each field of four bits starts: the cards dug out into cells, and those then carried to the target.
SOURCE, TARGET, DUG, CARRIED = 0, 4, 8, 12
# A move from a cell has its card in place of the last two fields.
CELL_CARD = DUG
# While a move is only listed, the column that its digging leaves is kept above it.
UNCOVERED = 16
MOVE_MASK = (1 << UNCOVERED) - 1
# A source or target is the slot of a column, or one of these.
CELL, NOWHERE, FOUNDATION = 13, 14, 15


@portable
def source_of(move: int) -> int:
    return move >> SOURCE & 15


@portable
def target_of(move: int) -> int:
    return move >> TARGET & 15


@portable
def dug_of(move: int) -> int:
    return move >> DUG & 15


@portable
def carried_of(move: int) -> int:
    return move >> CARRIED


@portable
def cell_card_of(move: int) -> int:
    return move >> CELL_CARD


@portable
def uncovered_of(move: int) -> int:
    return move >> UNCOVERED
