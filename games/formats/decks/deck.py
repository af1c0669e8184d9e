"""One deck of a deck file: its cards, what shows when it is dealt, and what is wrong with it."""

from random import Random
from typing import NamedTuple

from games.engine import Card, Rules, Suit
from games.engine.cards import ACE, DECK, KING

from ..errors import Notice

# Klondike is dealt row by row, and the first card of each row shows.
FACE_UP_PLACES = (1, 8, 14, 19, 23, 26, 28)
FEWEST_CARDS, MOST_CARDS = FACE_UP_PLACES[-1], len(DECK)

Numbering = dict[int | None, Card]
NUMBERINGS: dict[str, Numbering] = {
    key: dict(enumerate((Card.of(rank, suit) for suit in suits for rank in range(ACE, KING + 1)), 1))
    for key, suits in {
        "hdcs": (Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS, Suit.SPADES),
        "cdhs": (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES),
    }.items()
}
CONTEST_NUMBERING = "hdcs"


class Deck(NamedTuple):
    number: int  # its place in the file, from 1
    line: int  # where it begins
    cards: tuple[Card, ...]  # in dealing order; none if there are errors
    warnings: tuple[Notice, ...] = ()
    errors: tuple[Notice, ...] = ()

    @property
    def face_ups(self) -> tuple[Card, ...]:
        return tuple(self.cards[place - 1] for place in FACE_UP_PLACES) if self.cards else ()

    @property
    def text(self) -> str:
        """The contest's line for this deck; empty if there are errors."""
        names = ", ".join(card.name for card in self.face_ups)
        return f"Game {self.number}: {names}\n" if names else ""

    @property
    def playable(self) -> bool:
        return 0 < len(self.cards) == len(set(self.cards))

    @property
    def missing(self) -> tuple[Card, ...]:
        return tuple(sorted(set(DECK).difference(self.cards)))

    def can_start(self, rules: Rules) -> bool:
        """Whether this game can be dealt, if need be with the missing cards at the bottom of its stock."""
        return self.playable and rules.decks == 1 and len(self.missing) <= len(rules.sample_deal.stock)

    def completed(self, chance: Random) -> tuple[Card, ...]:
        """All 52 cards of a playable deck, with the missing ones shuffled after the rest."""
        return (*self.cards, *chance.sample(self.missing, len(self.missing)))
