"""The 52 cards, and the ways in which one can lie on another."""

from enum import Enum, IntEnum
from typing import Self

RANK_LETTERS = "A23456789TJQK"
RANK_WORDS = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
ACE, KING = 1, 13


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def letter(self) -> str:
        return "CDHS"[self]

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]

    @property
    def word(self) -> str:
        return self.name.lower()


class Card(int):
    """A card, as its place in the list AC AD AH AS 2C ... KS: `4 * (rank - 1) + suit`."""

    rank: int
    suit: Suit
    red: bool
    code: str  # "TD"
    name: str  # "10 of diamonds"

    def __new__(cls, index: int) -> Self:
        if not 0 <= index < 52:
            raise ValueError(f"Cards are numbered 0 to 51, not {index}.")
        card = super().__new__(cls, index)
        below, suit = index // 4, Suit(index % 4)
        vars(card).update(
            rank=below + 1,
            suit=suit,
            red=suit in (Suit.DIAMONDS, Suit.HEARTS),
            code=RANK_LETTERS[below] + suit.letter,
            name=f"{RANK_WORDS[below]} of {suit.word}",
        )
        return card

    @staticmethod
    def of(rank: int, suit: int) -> "Card":
        if not (ACE <= rank <= KING and 0 <= suit < 4):
            raise ValueError(f"No card has rank {rank} and suit {suit}.")
        return DECK[4 * (rank - 1) + suit]

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A card cannot be changed.")

    def __bool__(self) -> bool:
        # The ace of clubs is number 0, and must not pass for an empty cell.
        return True

    def __repr__(self) -> str:
        return self.code


DECK = tuple(map(Card, range(52)))
CARDS_BY_CODE = {card.code: card for card in DECK}


class Build(Enum):
    ALTERNATE = "in alternating colours"
    SUIT = "by suit"
    ANY = "whatever the suit"

    def allows(self, card: Card, onto: Card) -> bool:
        matches = card.suit == onto.suit if self is Build.SUIT else card.red != onto.red
        return (matches or self is Build.ANY) and card.rank + 1 == onto.rank
