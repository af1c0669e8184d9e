"""Recognising the deal that a board or a deck was copied from."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from games.engine import Position, lay_out, shuffled
from games.engine.catalogue import GAMES
from games.models import Deal

from . import dealing

# Two unrelated deals have this many cards in the same places less than once in a million million.
TELLING_CARDS = 16


def numbered_like(board: Position) -> list[Deal]:
    """Among the numbers that New deal draws from."""
    rules = board.rules
    return [
        dealing.numbered(rules, number)
        for number in set(_numbers_beginning_like(board))
        if _resembles(board, lay_out(rules, shuffled(number, rules.decks)))
    ]


def resembling(board: Position, deals: Iterable[Deal]) -> list[Deal]:
    """Baker's Game counts as FreeCell here: it is laid out alike, and its wins are wins in FreeCell."""
    return [
        deal
        for deal in deals
        if deal.source != Deal.Source.CUSTOM
        and (rules := GAMES[deal.variant]).tableau.places(rules) == board.rules.tableau.places(board.rules)
        # With fewer suits, cards are dealt as others.
        and _resembles(board, deal.opening(board.rules if rules.key == board.rules.key else rules))
    ]


def _resembles(board: Position, opening: Position) -> bool:
    """Whether the columns begin as the opening's do, in any order: a few moves do not disguise a deal."""
    if not board.rules.columns:
        places = zip(board.piles[:28], opening.piles[:28], strict=False)
        return sum(bool(held) and held == dealt for held, dealt in places) >= TELLING_CARDS
    in_place = 0
    for dealt in opening.columns:
        pairs = (zip(dealt, column, strict=False) for column in board.columns)
        in_place += max(len(list(takewhile(lambda pair: pair[0] == pair[1], each))) for each in pairs)
    return in_place >= TELLING_CARDS


def _numbers_beginning_like(board: Position) -> Iterator[int]:
    """The random deals that start with this board's first cards: the shuffle's first step, run backwards."""
    if not all(board.piles[:3]):
        return
    first, *later = (column[0] for column in board.piles[:3])
    size, multiplier, increment = 52 * board.rules.decks, 214013, 2531011
    for lap in range(0, (dealing.RANDOM_NUMBERS * multiplier + increment >> 16) + 1, 0x8000):
        for drawn in range(lap + first, lap + 0x8000, 52):
            number = -((increment - (drawn << 16)) // multiplier)
            seed = number * multiplier + increment
            if seed >> 16 != drawn or number < 1:
                continue
            taken = [(drawn - lap) % size]
            for card in later:
                seed = seed * multiplier + increment
                index = (seed >> 16 & 0x7FFF) % (size - len(taken))
                # A place that has been dealt from holds some other card by now.
                if index % 52 != card and index not in taken:
                    break
                taken.append(index)
            else:
                yield number
