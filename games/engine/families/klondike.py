"""Klondike and its kin: face-down cards, runs that move whole, and cards that come back from home."""

from dataclasses import dataclass

from ..cards import Card
from ..piles import FOUNDATIONS, WASTE, Pile
from ..rules import Position, Rules


@dataclass(frozen=True, kw_only=True)
class KlondikeRules(Rules):
    def face_down(self) -> tuple[int, ...]:
        return tuple(depth - 1 for depth in self.depths)

    def sources(self) -> tuple[Pile, ...]:
        return self.top_piles + FOUNDATIONS[: 4 * self.decks]

    def run_limit(self, position: Position, *, into_space: bool = False) -> None:
        return None

    def is_safe(self, position: Position, source: Pile, card: Card) -> bool:
        # Taking a card out of the waste changes which cards the next pass shows.
        if source == WASTE and self.draw > 1:
            return False
        return card.rank <= 2 or (
            position.lowest_home(red=not card.red) >= card.rank - 1
            and position.lowest_home(red=card.red) >= card.rank - 2
        )

    def notes(self) -> list[str]:
        return [
            "Any face-up run moves whole. A face-down card turns up when it is uncovered.",
            "A card may come back from a foundation to a column.",
        ]
