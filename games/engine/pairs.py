"""The pairs in a hand."""

from collections.abc import Iterable
from itertools import combinations

from .cards import Card


def pairs_in(hand: Iterable[Card]) -> list[tuple[Card, Card]]:
    """Every two cards of one rank, in the order of the hand. Three of a kind make three pairs."""
    return [(first, second) for first, second in combinations(hand, 2) if first.rank == second.rank]
