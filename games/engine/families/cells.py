"""FreeCell and its kin: every card face up, and cells to hold them."""

from dataclasses import dataclass

from ..cards import Build, Card
from ..piles import Pile
from ..rules import Position, Rules


@dataclass(frozen=True, kw_only=True)
class CellRules(Rules):
    def is_safe(self, position: Position, source: Pile, card: Card) -> bool:
        if self.build is Build.SUIT:
            return True
        # Microsoft's rule, which published solutions rely on.
        return card.rank <= 2 or position.lowest_home(red=not card.red) >= card.rank - 1

    def notes(self) -> list[str]:
        doubling = "" if self.kings_only else ", doubled for each empty column other than its destination"
        return [
            "A run moves at once if single moves could carry it: "
            f"one card more than the free cells{doubling}.",
            "A card that has gone home stays there.",
        ]
