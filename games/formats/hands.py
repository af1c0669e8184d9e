"""A hand of cards, in names or short forms."""

import re

from games.engine import Card

from .errors import FormatError, quoted
from .names import words_of
from .text import lines_of

MAX_LENGTH = 5000
_FILLERS = ("and", "the", "&")


def read_hand(text: str) -> tuple[Card, ...]:
    """The 2 to 52 cards in "7S 5H" or "seven of spades, five of hearts". Raises FormatError."""
    if len(text) > MAX_LENGTH:
        raise FormatError(f"A hand takes at most {MAX_LENGTH:,} characters. Give 2 to 52 cards.")
    hand: list[Card] = []
    words = " ".join(word for _, line in lines_of(text) for word in line.split())
    for word, card in words_of(re.sub(r"[()\[\]]|\.(?!\w)", " ", words)):
        if card and card in hand:
            raise FormatError(f"The {card.name} is in the hand twice.")
        if card:
            hand.append(card)
        elif word.lower() not in _FILLERS:
            raise FormatError(f"{quoted(word)} is not a card. Write 7S, 10♥ or king of clubs.")
    if len(hand) < 2:
        raise FormatError("A hand needs at least two cards, such as 7S 7D.")
    return tuple(hand)
