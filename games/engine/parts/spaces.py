"""What an empty column takes."""

from enum import Enum, auto
from functools import cache

from ..cards import ACE, DECK, Card
from ..words import Message, _


class Space(Enum):
    ANY_CARD = auto()
    KING = auto()  # or, where the deal sets a base rank, the rank below it
    NOTHING = auto()

    @cache
    def takes(self, ranks: int, base: int = ACE) -> frozenset[Card]:
        wanted = {ANY_CARD: range(1, ranks + 1), KING: [(base - 2) % ranks + 1], NOTHING: []}[self]
        return frozenset(card for card in DECK if card.rank in wanted)

    def sentence(self, has_base: bool) -> Message:
        """It serves as the refusal too."""
        if self is NOTHING:
            return _("An empty column stays empty.")
        if self is ANY_CARD:
            return _("Any card can go to an empty column.")
        if has_base:
            return _("Only a card one rank below the base rank can go to an empty column.")
        return _("Only a king can go to an empty column.")


ANY_CARD, KING, NOTHING = Space.ANY_CARD, Space.KING, Space.NOTHING
