"""Where cards lie, and a move between two such places."""

from enum import StrEnum
from typing import NamedTuple

# `h` means home, and `i` and `j` are easily misread.
CELL_NAMES = "abcdefgklm"
COLUMN_NAMES = "1234567890"


class Kind(StrEnum):
    """In the order in which piles are dealt."""

    COLUMN = "column"
    PLACE = "place"  # holds one card of a pattern
    CELL = "cell"
    RESERVE = "reserve"
    FOUNDATION = "foundation"
    WASTE = "waste"
    STOCK = "stock"


COLUMN, PLACE, CELL, RESERVE, FOUNDATION = Kind.COLUMN, Kind.PLACE, Kind.CELL, Kind.RESERVE, Kind.FOUNDATION


class Pile(NamedTuple):
    """A place on the table. `slot` counts from 0. Its name and its words come from the game's rules."""

    kind: Kind
    slot: int = 0


STOCK = Pile(Kind.STOCK)
WASTE = Pile(Kind.WASTE)
# As a target: the foundation that takes the card. Where a game has only one, it is that pile.
HOME = Pile(FOUNDATION, -1)


class Move(NamedTuple):
    """The top `size` cards of `source` go to `target`.

    Where cards leave in pairs, a move of size 2 removes the top card of both piles.
    """

    source: Pile
    target: Pile
    size: int = 1

    @property
    def goes_home(self) -> bool:
        return self.target.kind is FOUNDATION


# Whatever the stock does: a draw, a row, a redeal.
TURN = Move(STOCK, WASTE)
