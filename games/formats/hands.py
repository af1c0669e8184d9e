"""A hand of cards, in names or short forms."""

import re

from games.engine import Card
from games.engine.words import Large, _

from .errors import FormatError, quoted
from .names import words_of
from .text import numbered_lines

MAX_LENGTH = 5000
_COMMENT = re.compile(r"#(?:\s.*|$)")
_FILLERS = ("and", "the", "&")


def read_hand(text: str) -> tuple[Card, ...]:
    """The 2 to 52 cards in "7S 5H" or "seven of spades, five of hearts". Raises FormatError."""
    if len(text) > MAX_LENGTH:
        raise FormatError(
            _("A hand takes at most {most} characters. Give 2 to 52 cards.", most=Large(MAX_LENGTH))
        )
    hand: list[Card] = []
    words = " ".join(
        word for _number, line in numbered_lines(text) for word in _COMMENT.sub("", line).split()
    )
    for word, card in words_of(re.sub(r"[()\[\]]|\.(?!\w)", " ", words)):
        if card and card in hand:
            raise FormatError(_("{card} is in the hand twice.", card=card.phrase))
        if card:
            hand.append(card)
        elif word.lower() not in _FILLERS:
            raise FormatError(_("{text} is not a card. Write 7S, 10♥ or king of clubs.", text=quoted(word)))
    if len(hand) < 2:
        raise FormatError(_("A hand needs at least two cards, such as 7S 7D."))
    return tuple(hand)
