"""Tests on two cards: whether one goes on, or with, the other. They combine, as in `DOWN & ALTERNATE`."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from ..cards import ACE, DECK, KING, Card
from ..words import Message, _

# For each card, the cards that fit on it.
Table = tuple[frozenset[Card], ...]


class _Test(NamedTuple):
    passes: Callable[[Card, Card, int], bool]  # a card, the card beneath, and the highest rank
    refusal: Message
    sentence: Message | None


# A fit holds its tests by their places here, so that rules are plain data that can be pickled.
_TESTS: list[_Test] = []


class Fit(NamedTuple):
    """Two cards fit if they pass all these tests."""

    tests: tuple[int, ...] = ()

    def __and__(self, other: "Fit") -> "Fit":
        return Fit(tuple(dict.fromkeys(self.tests + other.tests)))

    @cache  # noqa: B019, since there are only a few fits
    def table(self, ranks: int = KING, base: int = ACE) -> Table:
        """Ranks are counted from the base rank, and go round the corner."""
        counted = {card: Card.of((card.rank - base) % ranks + 1, card.suit) for card in DECK[: 4 * ranks]}
        checks = [_TESTS[test].passes for test in self.tests]
        return tuple(
            frozenset(card for card in counted if all(each(counted[card], lower, ranks) for each in checks))
            for lower in counted.values()
        )

    def refusal(self, card: Card, onto: Card, ranks: int, base: int) -> Message | None:
        for test in self.tests:
            if card not in Fit((test,)).table(ranks, base)[onto]:
                words = _TESTS[test].refusal
                return words.given(card=card.phrase, onto=onto.phrase, sum=card.rank + onto.rank)
        return None

    @property
    def sentences(self) -> tuple[Message, ...]:
        return tuple(filter(None, (_TESTS[test].sentence for test in self.tests)))


def _fit(passes: Callable[[Card, Card, int], bool], refusal: Message, says: Message | None) -> Fit:
    _TESTS.append(_Test(passes, refusal, says))
    return Fit((len(_TESTS) - 1,))


ANY = Fit()
NEVER = _fit(
    lambda card, onto, top: False,
    _("{card} cannot go on {onto}: in this game no card goes on another there."),
    None,
)
DOWN = _fit(
    lambda card, onto, top: card.rank + 1 == onto.rank,
    _("{card} cannot go on {onto}: it must be one rank lower."),
    _("A card goes on one that is one rank higher, such as a 6 on a 7."),
)
UP = _fit(
    lambda card, onto, top: card.rank - 1 == onto.rank,
    _("{card} cannot go on {onto}: it must be one rank higher."),
    _("A card goes on one that is one rank lower, such as an 8 on a 7."),
)
UP_OR_DOWN = _fit(
    lambda card, onto, top: abs(card.rank - onto.rank) == 1,
    _("{card} is not one rank above or below {onto}."),
    _("A card goes on one that is one rank higher or lower, but king and ace are not neighbours."),
)
NEIGHBOURS = _fit(
    lambda card, onto, top: (card.rank - onto.rank) % top in (1, top - 1),
    _("{card} is not one rank above or below {onto}."),
    _("A card goes on one that is one rank higher or lower. King and ace are neighbours."),
)
ALTERNATE = _fit(
    lambda card, onto, top: card.red != onto.red,
    _("{card} cannot go on {onto}: the colours must alternate."),
    _("The colours alternate: red goes on black, and black on red."),
)
SUIT = _fit(
    lambda card, onto, top: card.suit == onto.suit,
    _("{card} cannot go on {onto}: they must be of one suit."),
    _("The two must be of one suit, such as hearts on hearts."),
)
COLOUR = _fit(
    lambda card, onto, top: card.red == onto.red,
    _("{card} cannot go on {onto}: they must be of one colour."),
    _("The two must be of one colour: red on red, or black on black."),
)
THIRTEEN = _fit(
    lambda card, onto, top: card.rank + onto.rank == top,
    _("{card} and {onto} add up to {sum}, not 13."),
    _("Two cards are a pair if they add up to 13. An ace is 1, a jack 11 and a queen 12."),
)
SAME_RANK = _fit(
    lambda card, onto, top: card.rank == onto.rank,
    _("{card} and {onto} are not of one rank."),
    _("Two cards are a pair if they are of one rank, such as two queens."),
)
