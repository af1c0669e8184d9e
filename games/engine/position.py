"""A position, and what a move does to one."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from .cards import ACE, Card, Cards
from .piles import COLUMN, STOCK, WASTE, Kind, Move, Pile
from .text import board_text

if TYPE_CHECKING:
    from .rules import Rules as _Rules

# For annotations in the modules that rules are made of, which cannot import the class.
Rules: TypeAlias = "_Rules"


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """Prints as board text."""

    rules: Rules
    piles: tuple[Cards, ...]  # in the order of `rules.index`, each with its top card last
    face_down: tuple[int, ...]  # how many of each pile's cards are still to be turned up by play
    redeals: int | None = 0  # how many are left; None for any number
    orders: tuple[Cards, ...] = ()  # for each shuffled redeal that is left, a shuffle of the whole deck
    base: int = ACE  # the rank that the foundations start with

    def __str__(self) -> str:
        return board_text(self)

    def __repr__(self) -> str:
        return f"<{self.rules.key} position\n{self}>"

    def cards(self, pile: Pile) -> Cards:
        """A pile's cards, face down or not, with its top card last."""
        return self.piles[self.rules.index[pile]]

    def of(self, kind: Kind) -> tuple[Cards, ...]:
        """The cards of each pile of one kind."""
        return self.piles[self.rules.slices[kind]]

    def hidden(self, pile: Pile) -> int:
        """How many cards at the bottom of a pile lie face down."""
        return self.rules.group_of[pile.kind].hidden(self, pile)

    def face_up(self, pile: Pile) -> Cards:
        return self.cards(pile)[self.hidden(pile) :]

    def height(self, card: Card) -> int:
        """A card's rank, counted from the base rank as 1."""
        return (card.rank - self.base) % self.rules.ranks + 1

    @property
    def columns(self) -> tuple[Cards, ...]:
        return self.piles[self.rules.slices[COLUMN]]

    @property
    def stock(self) -> Cards:
        """The next card first."""
        return self.cards(STOCK)[::-1] if STOCK in self.rules.index else ()

    @property
    def waste(self) -> Cards:
        return self.cards(WASTE) if WASTE in self.rules.index else ()

    @property
    def is_won(self) -> bool:
        return not self.rules.win.left(self)

    @property
    def progress(self) -> float:
        """From 0 to 1, which is a win. It depends only on the cards in view."""
        return self.rules.win.progress(self)

    @property
    def can_turn(self) -> bool:
        stock = self.rules.stock
        return stock is not None and stock.why_not_turn(self) is None


class Happened(Enum):
    TURNED_UP = auto()
    WENT_HOME = auto()
    FINISHED_RUN = auto()
    REFILLED = auto()
    DRAWN = auto()  # onto the waste
    DEALT = auto()  # from the stock onto the table
    SHOWN = auto()  # on top of the stock
    REDEALT = auto()


class Event(NamedTuple):
    what: Happened
    pile: Pile
    cards: Cards = ()


class Step(NamedTuple):
    """A move that has been made, and all that came of it."""

    before: Position
    move: Move
    after: Position
    events: tuple[Event, ...]

    def cards_that(self, what: Happened) -> list[Card]:
        return [card for event in self.events if event.what is what for card in event.cards]

    def did(self, what: Happened) -> bool:
        return any(event.what is what for event in self.events)


class Draft:
    """A position while a deal or a move is being made."""

    __slots__ = ("base", "events", "face_down", "index", "orders", "piles", "redeals", "rules", "start")

    def __init__(self, start: Position) -> None:
        self.start, self.rules, self.index = start, start.rules, start.rules.index
        self.piles, self.face_down = list(start.piles), list(start.face_down)
        self.redeals, self.orders, self.base = start.redeals, start.orders, start.base
        self.events: list[Event] = []

    def __getitem__(self, pile: Pile) -> Cards:
        return self.piles[self.index[pile]]

    def __setitem__(self, pile: Pile, cards: Cards) -> None:
        self.piles[self.index[pile]] = cards

    def lift(self, pile: Pile, size: int = 1) -> Cards:
        """Take cards off a pile. A face-down card that this uncovers turns up."""
        index = self.index[pile]
        cards = self.piles[index]
        left = self.piles[index] = cards[:-size]
        if left and self.face_down[index] == len(left):
            self.turn_up(pile)
        return cards[-size:]

    def turn_up(self, pile: Pile) -> None:
        self.face_down[self.index[pile]] -= 1
        self.note(Happened.TURNED_UP, pile, self[pile][-1:])

    def note(self, what: Happened, pile: Pile, cards: Cards = ()) -> None:
        self.events.append(Event(what, pile, cards))

    def done(self) -> Position:
        piles, face_down = tuple(self.piles), tuple(self.face_down)
        return Position(self.rules, piles, face_down, self.redeals, self.orders, self.base)
