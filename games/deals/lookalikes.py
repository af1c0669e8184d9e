"""Recognising what a board was copied from, in any game, under any renaming of suits and order of columns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, permutations

from games.engine import Card, Kind, Position, deal

from .dealing import RANDOM_NUMBERS

# A trace is a few cards that lie next to each other: so many whole cards, or so many ranks.
CARDS_IN_A_TRACE, RANKS_IN_A_TRACE = 3, 5
# Unrelated deals share this many traces about once in ten million.
TELLING_TRACES = 8
# A position counts as a puzzle's while no more than this many of its cards lie on others.
MOST_MOVED = 2
FIRST_PLACES, MOST_CANDIDATES = 10, 2000

_RENAMINGS = [bytes(card & ~3 | suits[card & 3] for card in range(256)) for suits in permutations(range(4))]
_RANKS = bytes(card >> 2 for card in range(256))


class Board:
    """A position to be compared with many others."""

    def __init__(self, position: Position) -> None:
        self.position = position
        rows = [bytes(card for card, _ in row) for row in _rows(position)]
        # Ranks alone catch games where suits mean nothing, and can be changed card by card.
        self._ranks = _traces([row.translate(_RANKS) for row in rows], RANKS_IN_A_TRACE)
        self._cards = [
            _traces([row.translate(each) for row in rows], CARDS_IN_A_TRACE) for each in _RENAMINGS
        ]
        self._stacks = [{pair.translate(each) for pair in _stacked(position)} for each in _RENAMINGS]

    def comes_from(self, opening: Position) -> bool:
        """Whether enough of a deal's order is left in it: a few moves do not disguise a deal."""
        ways = [(None, CARDS_IN_A_TRACE, self._cards)] if len(set(opening.rules.deck)) == 52 else []
        for table, size, own in [*ways, (_RANKS, RANKS_IN_A_TRACE, [self._ranks])]:
            for row in _rows(opening):
                cards = bytes(card for card, _ in row).translate(table)
                # Counted apart, so that cards in view cannot be used to test a guess at a hidden one.
                traces: dict[bool, set[bytes]] = defaultdict(set)
                for start in range(len(row) - size + 1):
                    is_hidden = any(hidden for _, hidden in row[start : start + size])
                    traces[is_hidden] |= _traces([cards[start : start + size]], size)
                if any(len(theirs & each) >= TELLING_TRACES for theirs in traces.values() for each in own):
                    return True
        return False

    def is_near(self, other: Position) -> bool:
        """Whether it is that position, or a move or two from it."""
        theirs = _stacked(other)
        allowed = min(2 * MOST_MOVED, len(theirs) // 2)
        is_close = abs(len(theirs) - len(self._stacks[0])) <= allowed
        return is_close and any(len(theirs ^ each) <= allowed for each in self._stacks)

    def numbers(self) -> list[int]:
        """The deals that it comes from, among the numbers that New deal draws."""
        rules = self.position.rules
        return [n for n in _numbers_beginning_like(self.position) if self.comes_from(deal(rules, n))]


def _rows(position: Position) -> Iterator[list[tuple[Card, bool]]]:
    """For each kind of pile, its piles' cards end to end, each with whether it is face down."""
    rows: dict[Kind, list[tuple[Card, bool]]] = defaultdict(list)
    for pile in position.rules.piles:
        if pile.kind is not Kind.FOUNDATION:
            hidden = position.hidden(pile)
            rows[pile.kind] += [(card, depth < hidden) for depth, card in enumerate(position.cards(pile))]
    return iter(rows.values())


def _traces(rows: Sequence[bytes], size: int) -> set[bytes]:
    """Read either way, since a pattern can be mirrored and a stock turns over into the waste."""
    found = (row[start : start + size] for row in rows for start in range(len(row) - size + 1))
    return {min(each, each[::-1]) for each in found}


@lru_cache(maxsize=1024)
def _stacked(position: Position) -> frozenset[bytes]:
    """Each card that is not at home, with the one that it lies on; or with itself, if it lies on none."""
    piles = [
        (pile, position.cards(pile)) for pile in position.rules.piles if pile.kind is not Kind.FOUNDATION
    ]
    # No card of a pattern lies on another, so each is repeated a number of times that tells its place.
    return frozenset(
        bytes(pair) * (pile.slot + 2 if pile.kind is Kind.PLACE else 1)
        for pile, cards in piles
        for pair in pairwise([*cards[:1], *cards])
    )


def _numbers_beginning_like(board: Position) -> list[int]:
    """Those whose first cards have the ranks that lie at the bottom of the columns, in any order."""
    import numpy as np

    first = board.of(Kind.COLUMN) or board.of(Kind.PLACE)[:FIRST_PLACES]
    # How many of each rank are still to be matched, in four bits for each.
    ranks = sum(1 << 4 * (cards[0].rank - 1) for cards in (*first, *board.of(Kind.FOUNDATION)) if cards)
    numbers = np.arange(1, RANDOM_NUMBERS + 1, dtype=np.uint32)
    seeds, left = numbers, np.full(len(numbers), ranks, np.uint64)
    spare = np.full(len(numbers), not all(first), np.int8)
    drawn: list[np.ndarray[tuple[int, ...], np.dtype[np.uint8]]] = []
    size = 52 * board.rules.decks
    # The engine's `shuffled`, for all the numbers at once.
    for dealt in range(len(first)):
        seeds = seeds * np.uint32(214013) + np.uint32(2531011)
        card = index = ((seeds >> 16 & 0x7FFF) % (size - dealt)).astype(np.uint8)
        for earlier in reversed(range(dealt)):
            card = np.where(card == drawn[earlier], np.uint8(size - 1 - earlier), card)
        shift = (card % 52 & 0xFC).astype(np.uint64)
        fits = (left >> shift & np.uint64(15)) > 0
        left, spare = left - (fits.astype(np.uint64) << shift), spare - ~fits
        alive = np.flatnonzero(spare >= 0)
        numbers, seeds, left, spare = numbers[alive], seeds[alive], left[alive], spare[alive]
        drawn = [each[alive] for each in (*drawn, index)]
    return numbers.tolist() if len(numbers) <= MOST_CANDIDATES else []
