"""What every family of games has in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING

from .cards import DECK, KING, Card
from .options import Choice, Option, counted
from .piles import CELLS, COLUMNS, FOUNDATIONS, STOCK, WASTE, Pile

if TYPE_CHECKING:
    from .position import Position
    from .scoring import Scoring


class Build(Enum):
    ALTERNATE = "in alternating colours"
    SUIT = "by suit"

    def allows(self, card: Card, onto: Card) -> bool:
        matches = card.suit == onto.suit if self is Build.SUIT else card.red != onto.red
        return matches and card.rank + 1 == onto.rank


@dataclass(frozen=True, kw_only=True)
class Rules(ABC):
    """One game under one choice of its options. A family of games is a subclass."""

    key: str
    name: str
    tagline: str
    depths: tuple[int, ...]  # the cards dealt to each column
    build: Build
    decks: int = 1
    cells: int = 0
    kings_only: bool = False
    draw: int = 0  # 0 where there is no stock
    passes: int | None = 1  # None for unlimited
    options: tuple[Option, ...] = ()
    scorings: tuple[Scoring, ...] = ()

    @abstractmethod
    def is_safe(self, position: Position, source: Pile, card: Card) -> bool:
        """Whether a card that fits a foundation goes there by itself."""

    @abstractmethod
    def notes(self) -> list[str]:
        """The rules that set this family apart, for the player."""

    def face_down(self) -> tuple[int, ...]:
        """How many cards of each column are dealt face down."""
        return (0,) * len(self.depths)

    def sources(self) -> tuple[Pile, ...]:
        """The piles that a card may be played from."""
        return self.top_piles

    def run_limit(self, position: Position, *, into_space: bool = False) -> int | None:
        """How many cards can move at once; None for any number."""
        spaces = 0 if self.kings_only else max(position.spaces - into_space, 0)
        return (position.free_cells + 1) << spaces

    def takes(self, column: tuple[Card, ...], card: Card) -> bool:
        if column:
            return (card, column[-1]) in self.builds
        return card.rank == KING or not self.kings_only

    @cached_property
    def builds(self) -> frozenset[tuple[Card, Card]]:
        """Every (card, card that it can lie on)."""
        return frozenset(
            (card, onto) for card in DECK for onto in DECK[card : card + 8] if self.build.allows(card, onto)
        )

    @cached_property
    def top_piles(self) -> tuple[Pile, ...]:
        """The piles whose top card may be sent home."""
        return COLUMNS[: len(self.depths)] + CELLS[: self.cells] + ((WASTE,) if self.draw else ())

    @cached_property
    def piles(self) -> tuple[Pile, ...]:
        """Every pile, in the order in which the table is read."""
        talon = (STOCK, WASTE) if self.draw else ()
        return talon + CELLS[: self.cells] + FOUNDATIONS[: 4 * self.decks] + COLUMNS[: len(self.depths)]

    @property
    def hides_cards(self) -> bool:
        return bool(self.draw) or any(self.face_down())

    def chosen(self, option: Option) -> Choice:
        return option.choose(getattr(self, option.field))

    def describe(self) -> list[str]:
        """The whole rules, for the player."""
        lines = [
            f"Win by moving all {52 * self.decks} cards home to the {4 * self.decks} foundations, "
            "each built up by suit from ace to king.",
            f"The {len(self.depths)} columns build down {self.build.value}.",
            f"An empty column takes {'only a king or a run from a king' if self.kings_only else 'any card'}.",
        ]
        if self.cells:
            lines.append(f"Each of the {counted(self.cells, 'free cell')} holds any one card.")
        if self.draw:
            passes = (
                "as many passes as you like"
                if self.passes is None
                else counted(self.passes, "pass", "passes")
            )
            lines.append(
                f"The stock turns {counted(self.draw, 'card')} at a time onto the waste, whose top card "
                f"can be played. You have {passes} through the stock."
            )
        return lines + self.notes()
