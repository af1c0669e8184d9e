"""A game's table as data: its piles, where they lie, and which cover which."""

from enum import StrEnum
from typing import NamedTuple

from .piles import Pile


class Area(StrEnum):
    HOLDING = "holding"  # the stock, the waste and the cells
    HOMES = "homes"
    COLUMNS = "columns"  # side by side, each spread downwards
    PATTERN = "pattern"  # single cards, each at its own `x` and `y`


class Spot(NamedTuple):
    """Where one pile lies."""

    pile: Pile
    area: Area
    shown: int | None = None  # how many of its top cards are drawn; None for all
    x: int = 0  # in half widths of a card
    y: int = 0  # in rows
    covered_by: tuple[Pile, ...] = ()
    plays_to: Pile | None = None  # set where its card has only one place to go
    counts_in: int = 0  # set where the pile shows how many sets of this many cards it holds


class Layout(NamedTuple):
    spots: tuple[Spot, ...]  # in the order in which the table is read
    one_tap: bool = False  # a click plays a card, as a tap does
    dims_blocked: bool = False
    counts_run: bool = False  # shows how many cards were played since the stock was turned
    pairs_go_to: Pile | None = None
    names_cards: bool = False  # move text names cards, not piles
    turn_text: str = "sw"
