"""What Pyramid and TriPeaks share: single cards lie in a pattern of rows, and clearing them wins."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from ..cards import Build, Card
from ..layout import Area, Spot
from ..options import counted
from ..piles import PLACES, Kind, Pile
from ..refusals import IllegalMove, refusal
from ..rules import Position, Rules
from ..validation import InvalidPosition, check_count


@refusal
class Covered(IllegalMove):
    card: Card | None  # None if it is face down

    def reason(self) -> str:
        which = f"The {self.card.name}" if self.card else "That card"
        return f"{which} is covered. Clear the cards that lie on it first."


@dataclass(frozen=True, kw_only=True)
class PatternRules(Rules):
    """A position's `columns` are the places of the pattern, row by row from the top."""

    # Where each card of each row lies, in half widths of a card.
    rows: ClassVar[tuple[tuple[int, ...], ...]]

    depths: tuple[int, ...] = (1,) * len(PLACES)
    build: Build = Build.ANY
    draw: int = 1

    @cached_property
    def pattern(self) -> tuple[Spot, ...]:
        points = [(x, y) for y, row in enumerate(self.rows) for x in row]
        places = dict(zip(points, PLACES, strict=True))
        return tuple(
            Spot(
                pile,
                Area.PATTERN,
                x=x,
                y=y,
                covered_by=tuple(filter(None, [places.get((x - 1, y + 1)), places.get((x + 1, y + 1))])),
            )
            for (x, y), pile in places.items()
        )

    @cached_property
    def home_sources(self) -> tuple[Pile, ...]:
        return ()

    def is_covered(self, position: Position, pile: Pile) -> bool:
        if pile.kind != Kind.PLACE:
            return False
        covers = self.pattern[pile.slot].covered_by
        return bool(covers and (position.columns[covers[0].slot] or position.columns[covers[1].slot]))

    def movable_run(self, position: Position, source: Pile) -> tuple[Card, ...]:
        return () if self.is_covered(position, source) else position.cards(source)[-1:]

    def empty_foundations(self) -> tuple[int, ...]:
        return ()

    def check_foundations(self, position: Position) -> None:
        check_count(self.name, "foundation", len(position.foundations), 0)

    def check_columns(self, position: Position) -> None:
        for spot, cards, down in zip(self.pattern, position.columns, position.face_down, strict=True):
            is_covered, where = self.is_covered(position, spot.pile), f"row {spot.y + 1}"
            if len(cards) > 1:
                raise InvalidPosition(f"A place in {where} holds more than one card.")
            if is_covered and not cards:
                raise InvalidPosition(f"A card has gone from {where}, though a card below still covers it.")
            if down != (is_covered and self.face_down()[spot.pile.slot]):
                raise InvalidPosition(f"A card in {where} is face {'down' if down else 'up'}, and cannot be.")

    def run_limit(self, position: Position, *, into_space: bool = False) -> None:
        return None

    def is_won(self, position: Position) -> bool:
        return not any(position.columns)

    def progress(self, position: Position) -> float:
        return position.spaces / len(PLACES)

    def left_to_do(self, position: Position) -> str:
        return f"{counted(len(PLACES) - position.spaces, 'card')} still to clear"

    def is_safe(self, position: Position, source: Pile, card: Card) -> bool:
        return False

    def shape(self, position: Position) -> Hashable:
        return position[1:]

    def describe(self) -> list[str]:
        return self.notes()
