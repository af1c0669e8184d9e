"""A card as people write it: `TD`, `10♦`, `♦10` or `ten of diamonds`."""

import re
from collections.abc import Iterator

from games.engine import Card, Suit
from games.engine.cards import RANK_LETTERS, RANK_WORDS

_SPELT = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANKS = {
    name: rank for names in (RANK_LETTERS.lower(), RANK_WORDS, _SPELT) for rank, name in enumerate(names, 1)
}
_SUITS = {name: suit for suit in Suit for name in (suit.letter.lower(), suit.symbol)}
RANK = "|".join(sorted(_RANKS, key=len, reverse=True))
_SUIT_WORD = "(?:club|diamond|heart|spade)s?"
# A symbol ends a name by itself, so that A♠K♠ is two cards.
CARD = (
    rf"(?ai:(?:{RANK})(?: ?[♣♦♥♠](?!(?:{RANK})(?![ \w]?[♣♦♥♠]))|[♣♦♥♠]"
    rf"|[ _-]{{0,3}}(?:of[ _-]{{1,3}})?{_SUIT_WORD}(?!\w))"
    rf"|(?:(?:10|[{RANK_LETTERS}])[cdhs]|[♣♦♥♠](?:{RANK}))(?!\w))"
)
_CARD = re.compile(CARD)
_PARTS = re.compile(rf"([♣♦♥♠]?)({RANK})[ _-]*(?:of[ _-]+)?(.?)")
_WORD = re.compile(rf"(?P<card>{CARD})|(?i:\w+ of \w+)|[^\s,;|\"']+")


def read_card(text: str) -> Card | None:
    """The card that the whole of `text` names, if any."""
    parts = _CARD.fullmatch(text) and _PARTS.match(text.lower())
    return Card.of(_RANKS[parts[2]], _SUITS[parts[1] or parts[3]]) if parts else None


def words_of(line: str) -> Iterator[tuple[str, Card | None]]:
    """Each word or card name in a line, with the card if it is one."""
    for match in _WORD.finditer(line):
        yield match[0], read_card(match[0])
