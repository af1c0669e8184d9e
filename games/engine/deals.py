"""Numbered shuffles, as in Microsoft FreeCell and FreeCell Pro, and laying out a deck."""

from collections.abc import Sequence
from zlib import crc32

from .cards import DECK, Card, Cards
from .errors import BadDealNumber, InvalidPosition
from .position import Position
from .rules import Rules
from .validation import check_cards, validate
from .words import _

LAST_DEAL = 2**33 - 1


def bad_deal_number(given: object) -> BadDealNumber:
    words = _("A deal number runs from 1 to {last}; “{given}” is not one.", last=f"{LAST_DEAL:,}")
    return BadDealNumber(words.given(given=str(given)[:24]))


def shuffled(number: int, decks: int = 1, shuffles: int = 1) -> Cards:
    """The cards of a numbered deal in dealing order, then any further shuffles. Raises BadDealNumber."""
    if not 1 <= number <= LAST_DEAL:
        raise bad_deal_number(number)
    dealt, seed = [], number % 2**32
    for left in [list(DECK * decks) for _shuffle in range(shuffles)]:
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


def further_shuffles(rules: Rules, cards: Sequence[Card], count: int) -> tuple[Cards, ...]:
    """For the redeals of a deck or a board that brings none. The same cards always get the same."""
    size = 52 * rules.decks
    more = shuffled(1 + crc32(bytes(cards)), rules.decks, count)
    return tuple(more[start : start + size] for start in range(0, len(more), size))


def lay_out(rules: Rules, cards: Sequence[Card]) -> Position:
    """The opening position, from a deck in dealing order and any further shuffles. Raises InvalidPosition."""
    size = 52 * rules.decks
    if not cards or len(cards) % size or len(cards) > size * rules.shuffles:
        words = _("{game} needs {wanted} cards, not {found}.", wanted=size, found=len(cards))
        raise InvalidPosition(words.given(game=rules.name))
    deck, *orders = (tuple(cards[start : start + size]) for start in range(0, len(cards), size))
    redeals = (rules.empty.redeals or 0) if rules.shuffles > 1 else 0
    if len(orders) < redeals:
        orders += further_shuffles(rules, deck, redeals - len(orders))
    check_cards(*((deck, DECK * rules.decks) if rules.suits == 4 else (rules.as_played(deck), rules.deck)))
    position = rules.laid_out(deck, tuple(orders[:redeals]))
    if over := len(rules.deck) - sum(map(len, position.piles)):
        raise ValueError(f"{rules.key} needs a stock, or more places, for {over} of its cards.")
    validate(position)
    return position


def deal(rules: Rules, number: int) -> Position:
    """The opening position of a numbered deal. Raises BadDealNumber."""
    return lay_out(rules, shuffled(number, rules.decks, rules.shuffles))
