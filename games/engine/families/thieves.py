"""Forty Thieves and its kin: open columns, a stock, and no cells."""

from dataclasses import dataclass

from ..cards import Build, Card
from ..piles import Pile
from ..rules import Position, Rules


@dataclass(frozen=True, kw_only=True)
class ThievesRules(Rules):
    def is_safe(self, position: Position, source: Pile, card: Card) -> bool:
        # Its twin must be able to follow it, and no card that could lie on it may be left in play.
        if min(position.foundations[card.suit :: 4]) < card.rank - 1:
            return False
        return (
            self.build is Build.SUIT or card.rank <= 2 or position.lowest_home(not card.red) >= card.rank - 1
        )

    def notes(self) -> list[str]:
        return [
            "A run moves at once if single moves could carry it: one card, doubled for each empty column "
            "other than its destination.",
            "A card that has gone home stays there.",
        ]
