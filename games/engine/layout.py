"""A game's table as data: its piles, where they lie, and which cover which."""

from enum import StrEnum
from typing import NamedTuple

from .piles import Pile
from .words import Message


class Area(StrEnum):
    """In the order in which the table is read."""

    HOLDING = "holding"  # the stock, the waste, the cells and a reserve
    HOMES = "homes"
    COLUMNS = "columns"  # side by side, each spread downwards
    PATTERN = "pattern"  # single cards, each at its own `x` and `y`


class Spot(NamedTuple):
    """One pile: what it is called, and where it lies."""

    pile: Pile
    area: Area
    name: str  # in move text
    words: tuple[Message, Message] | None = None  # by itself, and in a sentence; its group's if None
    shown: int | None = None  # how many of its top cards are drawn; None for all; 0 if it is not on the table
    x: int = 0  # in half widths of a card
    y: int = 0  # in rows
    covered_by: tuple[Pile, ...] = ()
    plays_to: Pile | None = None  # set where its card has only one place to go
    counts_in: int = 0  # set where the pile shows how many sets of this many cards it holds
    suit: int | None = None  # set where the pile is kept for one suit
    is_fanned: bool = False  # its top cards lie side by side
    mark: str = ""  # the number or letter that words know it by
    button: Message | None = None  # what pressing it does, where that needs saying
    shows_wants: bool = False  # which card comes next is not plain from the top one
    parks: bool = False  # while it is empty it takes any one card


class Layout(NamedTuple):
    spots: tuple[Spot, ...]  # in the order in which the table is read
    one_tap: bool  # a click plays a card, as a tap does, since cards are never rearranged
    dims_blocked: bool  # cards may lie in order and yet not move together
    counts_run: bool  # shows how many cards were played since the stock was turned
    pairs_go_to: Pile | None


class Figure(NamedTuple):
    """Something that the table shows beside the cards."""

    key: str
    label: Message
    value: Message | str | int
