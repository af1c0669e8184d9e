"""Where every card lies."""

from __future__ import annotations

from collections import Counter
from itertools import chain
from typing import NamedTuple

from .cards import DECK, KING, Card
from .options import counted
from .piles import FOUNDATIONS, Kind, Pile
from .rules import Rules


class InvalidPosition(ValueError):
    """The cards cannot lie like this under these rules."""


class Position(NamedTuple):
    rules: Rules
    columns: tuple[tuple[Card, ...], ...]  # buried card first
    face_down: tuple[int, ...]  # how many of each column's cards
    cells: tuple[Card | None, ...]
    foundations: tuple[int, ...]  # the rank reached, 0 if empty; number `n` holds `Suit(n % 4)`
    stock: tuple[Card, ...] = ()  # next card first
    waste: tuple[Card, ...] = ()  # top card last
    redeals: int | None = 0  # how often the waste may still turn over; None for unlimited

    @property
    def is_won(self) -> bool:
        return min(self.foundations) == KING

    @property
    def free_cells(self) -> int:
        return self.cells.count(None)

    @property
    def spaces(self) -> int:
        return self.columns.count(())

    @property
    def can_turn(self) -> bool:
        return bool(self.stock or (self.waste and self.redeals != 0))

    def cards(self, pile: Pile) -> tuple[Card, ...]:
        """A pile's cards, face down or not, with its top card last."""
        match pile.kind:
            case Kind.COLUMN:
                return self.columns[pile.slot]
            case Kind.CELL:
                card = self.cells[pile.slot]
                return (card,) if card else ()
            case Kind.FOUNDATION:
                return DECK[pile.slot % 4 : 4 * self.foundations[pile.slot] : 4]
            case Kind.STOCK:
                return self.stock[::-1]
        return self.waste

    def foundation_for(self, card: Card) -> Pile | None:
        """The foundation that takes this card now."""
        for slot in range(card.suit, len(self.foundations), 4):
            if self.foundations[slot] == card.rank - 1:
                return FOUNDATIONS[slot]
        return None

    def lowest_home(self, red: bool) -> int:
        """The rank of the lowest foundation of one colour."""
        return min(rank for slot, rank in enumerate(self.foundations) if DECK[slot % 4].red == red)

    def validate(self) -> None:
        """Raise InvalidPosition unless the piles fit the rules and no card is missing or doubled."""
        self._validate_piles()
        self._validate_face_down()
        held = Counter(chain.from_iterable(map(self.cards, self.rules.piles)))
        if not all(isinstance(card, Card) for card in held):
            raise InvalidPosition("A pile holds something that is not a card.")
        decks = self.rules.decks
        faults = [f"the {card.name} appears {held[card]} times" for card in DECK if held[card] > decks]
        for card in DECK:
            if held[card] < decks:
                faults.append(f"{'one' if held[card] else 'the'} {card.name} is missing")
        if faults:
            more = f"; and {len(faults) - 6} more" if len(faults) > 6 else ""
            raise InvalidPosition("; ".join(faults[:6]).capitalize() + more + ".")

    def _validate_piles(self) -> None:
        rules = self.rules
        for noun, found, wanted in (
            ("column", len(self.columns), len(rules.depths)),
            ("cell", len(self.cells), rules.cells),
            ("foundation", len(self.foundations), 4 * rules.decks),
        ):
            if found != wanted:
                raise InvalidPosition(f"{rules.name} has {counted(wanted, noun)} here, not {found}.")
        if not all(0 <= rank <= KING for rank in self.foundations):
            raise InvalidPosition("A foundation runs from empty to king.")
        if not rules.draw and (self.stock or self.waste):
            raise InvalidPosition(f"{rules.name} has no stock or waste.")
        if rules.passes is None:
            if self.redeals is not None:
                raise InvalidPosition("The passes left are counted, but these rules allow unlimited passes.")
        elif self.redeals is None or not 0 <= self.redeals < rules.passes:
            raise InvalidPosition(
                f"These rules allow {counted(rules.passes, 'pass', 'passes')} through the stock."
            )

    def _validate_face_down(self) -> None:
        if len(self.face_down) != len(self.columns):
            raise InvalidPosition("Each column needs its count of face-down cards.")
        if any(self.face_down) and not any(self.rules.face_down()):
            raise InvalidPosition(f"{self.rules.name} has no face-down cards in its columns.")
        for number, (column, down) in enumerate(zip(self.columns, self.face_down, strict=True), 1):
            if not 0 <= down < max(len(column), 1):
                raise InvalidPosition(f"The top card of column {number} must be face up.")
