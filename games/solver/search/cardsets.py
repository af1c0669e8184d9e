"""Sets of cards as the bits of an integer. Card `n` is bit `n`, so a shift by 4 is a step in rank."""

from collections.abc import Iterable

from games.engine import Card, Position
from games.engine.piles import FOUNDATION

from .compiling import inlined

ALL = (1 << 52) - 1
CLUBS = ALL // 15
KINGS = 15 << 48
BLACK, RED = 0b1001, 0b0110


def set_of(cards: Iterable[Card]) -> int:
    return sum(1 << card for card in cards)


def at_home(position: Position) -> int:
    """The cards on the first four foundations."""
    return set_of(card for cards in position.of(FOUNDATION)[:4] for card in cards)


@inlined
def lower_of_suit(card: int) -> int:
    return (CLUBS << (card & 3)) & ((1 << card) - 1)


@inlined
def other_colour(cards: int) -> int:
    """Both cards of the same rank and the other colour, for each of these."""
    return ((cards >> 1 | cards >> 2) & CLUBS) * BLACK | ((cards | cards >> 3) & CLUBS) * RED


@inlined
def next_home(home: int) -> int:
    return (home << 4 | 15) & ~home & ALL


@inlined
def unwanted(home: int) -> int:
    """Aces, twos, and the cards on which nothing left in play could lie, with alternating colours."""
    return ~other_colour((ALL ^ home) << 4) | 0xFF


@inlined
def dispensable(home: int) -> int:
    """The cards such that any that could lie on them, or on those, can go home instead."""
    return ~other_colour((ALL ^ home) << 8 | other_colour((ALL ^ home) << 12))


@inlined
def twins(cards: int) -> int:
    """The other card of the same rank and colour, for each of these."""
    swapped = _neighbours(cards)
    return (swapped >> 2 & CLUBS * 3) | (swapped & CLUBS * 3) << 2


@inlined
def _neighbours(cards: int) -> int:
    """Clubs change places with diamonds, and hearts with spades."""
    return (cards >> 1 & CLUBS * 5) | (cards & CLUBS * 5) << 1


@inlined
def outnumbering(cards: int, lying_on_them: int) -> int:
    """Both twins of each pair of which `cards` has more than there are cards to lie on them."""
    covers = _neighbours(lying_on_them << 4)
    pair, covers_pair = twins(cards), twins(covers)
    return (cards & pair & ~(covers & covers_pair)) | ((cards | pair) & ~(covers | covers_pair))
