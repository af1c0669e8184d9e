"""The 52 cards."""

from enum import IntEnum
from typing import Self

from .words import Message, pgettext

RANK_LETTERS = "A23456789TJQK"
RANK_WORDS = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
ACE, KING = 1, 13
SUIT_LABELS = (
    pgettext("suit", "clubs"),
    pgettext("suit", "diamonds"),
    pgettext("suit", "hearts"),
    pgettext("suit", "spades"),
)
# By itself, and in a sentence. Each rank has its own, since its gender and case vary.
_LABELS = (
    (pgettext("card", "ace of {suit}"), pgettext("card in a sentence", "the ace of {suit}")),
    (pgettext("card", "2 of {suit}"), pgettext("card in a sentence", "the 2 of {suit}")),
    (pgettext("card", "3 of {suit}"), pgettext("card in a sentence", "the 3 of {suit}")),
    (pgettext("card", "4 of {suit}"), pgettext("card in a sentence", "the 4 of {suit}")),
    (pgettext("card", "5 of {suit}"), pgettext("card in a sentence", "the 5 of {suit}")),
    (pgettext("card", "6 of {suit}"), pgettext("card in a sentence", "the 6 of {suit}")),
    (pgettext("card", "7 of {suit}"), pgettext("card in a sentence", "the 7 of {suit}")),
    (pgettext("card", "8 of {suit}"), pgettext("card in a sentence", "the 8 of {suit}")),
    (pgettext("card", "9 of {suit}"), pgettext("card in a sentence", "the 9 of {suit}")),
    (pgettext("card", "10 of {suit}"), pgettext("card in a sentence", "the 10 of {suit}")),
    (pgettext("card", "jack of {suit}"), pgettext("card in a sentence", "the jack of {suit}")),
    (pgettext("card", "queen of {suit}"), pgettext("card in a sentence", "the queen of {suit}")),
    (pgettext("card", "king of {suit}"), pgettext("card in a sentence", "the king of {suit}")),
)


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


class Card(int):
    """A card, as its place in the list AC AD AH AS 2C ... KS: `4 * (rank - 1) + suit`."""

    rank: int
    suit: Suit
    red: bool
    code: str  # "TD"
    name: str  # "10 of diamonds", always in English
    label: Message  # the same, for a player
    phrase: Message  # "the 10 of diamonds"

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
            name=f"{RANK_WORDS[below]} of {suit.name.lower()}",
            label=_LABELS[below][0].given(suit=SUIT_LABELS[suit]),
            phrase=_LABELS[below][1].given(suit=SUIT_LABELS[suit]),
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


Cards = tuple[Card, ...]
DECK = tuple(map(Card, range(52)))
CARDS_BY_CODE = {card.code: card for card in DECK}
