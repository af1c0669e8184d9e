"""Where cards lie, and a move between two such places."""

from enum import StrEnum
from typing import NamedTuple

from .cards import Suit

COLUMN_NAMES = "1234567890xyz"
# `h` means home, and `i` and `j` are easily misread.
CELL_NAMES = "abcdefgklm"


class Kind(StrEnum):
    COLUMN = "column"
    CELL = "cell"
    FOUNDATION = "foundation"
    STOCK = "stock"
    WASTE = "waste"
    PLACE = "place"  # holds one card of a pyramid or a peak


class Pile(NamedTuple):
    """A place on the table. `slot` counts from 0; foundation `n` holds `Suit(n % 4)`."""

    kind: Kind
    slot: int = 0

    @property
    def name(self) -> str:
        """The pile in move text."""
        match self.kind:
            case Kind.COLUMN:
                return COLUMN_NAMES[self.slot]
            case Kind.CELL:
                return CELL_NAMES[self.slot]
            case Kind.FOUNDATION if self == HOME:
                return "h"
            case Kind.FOUNDATION:
                return "h" + Suit(self.slot % 4).letter.lower() + ("2" if self.slot > 3 else "")
            case Kind.PLACE:
                return f"p{self.slot + 1}"
        return self.kind[0]

    @property
    def noun(self) -> str:
        """The pile in words, with no article."""
        match self.kind:
            case Kind.COLUMN | Kind.PLACE:
                return f"{self.kind} {self.slot + 1}"
            case Kind.CELL:
                return f"cell {self.name}"
            case Kind.FOUNDATION if self != HOME:
                return f"{'second ' if self.slot > 3 else ''}{Suit(self.slot % 4).word} foundation"
        return str(self.kind)

    @property
    def label(self) -> str:
        """The pile in a sentence."""
        return self.noun if self.kind in (Kind.COLUMN, Kind.CELL, Kind.PLACE) else f"the {self.noun}"


COLUMNS = tuple(Pile(Kind.COLUMN, slot) for slot in range(len(COLUMN_NAMES)))
CELLS = tuple(Pile(Kind.CELL, slot) for slot in range(len(CELL_NAMES)))
FOUNDATIONS = tuple(Pile(Kind.FOUNDATION, slot) for slot in range(8))
PLACES = tuple(Pile(Kind.PLACE, slot) for slot in range(28))
STOCK = Pile(Kind.STOCK)
WASTE = Pile(Kind.WASTE)
# As a target: whichever foundation takes the card.
HOME = Pile(Kind.FOUNDATION, -1)


class Move(NamedTuple):
    """The top `size` cards of `source` go to `target`.

    Where cards leave in pairs, a move of size 2 removes the top card of both piles.
    """

    source: Pile
    target: Pile
    size: int = 1


# Draws or deals from the stock, or turns the waste over when the stock is empty.
TURN = Move(STOCK, WASTE)
