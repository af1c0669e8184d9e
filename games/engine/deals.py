"""Numbered shuffles, as in Microsoft FreeCell and FreeCell Pro, and laying out a deck."""

from collections.abc import Sequence

from .cards import DECK, Card
from .rules import Position, Rules
from .validation import InvalidPosition

LAST_DEAL = 2**33 - 1


class BadDealNumber(ValueError):
    def __init__(self, given: object) -> None:
        super().__init__(f"A deal number runs from 1 to {LAST_DEAL:,}; “{str(given)[:24]}” is not one.")


def shuffled(number: int, decks: int = 1) -> tuple[Card, ...]:
    """The cards of a numbered deal in dealing order. Raises BadDealNumber."""
    if not 1 <= number <= LAST_DEAL:
        raise BadDealNumber(number)
    left, dealt, seed = list(DECK * decks), [], number % 2**32
    while left:
        seed = (seed * 214013 + 2531011) % 2**32
        if number < 2**31:
            drawn = (seed >> 16) & 0x7FFF
        elif number < 2**32:
            drawn = (seed >> 16) | 0x8000
        else:
            drawn = (seed >> 16) + 1
        index = drawn % len(left)
        dealt.append(left[index])
        left[index] = left[-1]
        left.pop()
    return tuple(dealt)


def lay_out(rules: Rules, cards: Sequence[Card]) -> Position:
    """The opening position, from these cards in dealing order. Raises InvalidPosition."""
    if len(cards) != 52 * rules.decks:
        raise InvalidPosition(f"{rules.name} needs {52 * rules.decks} cards, not {len(cards)}.")
    position = rules.lay_out(cards)
    position.validate()
    return position


def deal(rules: Rules, number: int) -> Position:
    """The opening position of a numbered deal. Raises BadDealNumber."""
    return lay_out(rules, shuffled(number, rules.decks))
