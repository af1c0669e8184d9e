"""Dealing and searching many numbered deals of a game with cells without returning to Python."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from games.engine import Rules, lay_out
from games.engine.cards import DECK

from ..family import Attempt
from ..search.compiling import entry, inlined
from ..search.loop import (
    EXHAUSTED,
    WON,
)
from .family import FAMILY
from .moves import (
    HOME_KEY,
    CellSearch,
)
from .search import search_on

# Ctrl-C is noticed between calls.
STATES_A_CALL = 1_000_000


@inlined
def _shuffle(number: int, cards: Any) -> None:
    """The engine's `shuffled`, with the first card dealt last in `cards`."""
    for card in range(52):
        cards[card] = card
    seed = number & 0xFFFFFFFF
    for left in range(52, 0, -1):
        seed = (seed * 214013 + 2531011) & 0xFFFFFFFF
        drawn = seed >> 16
        drawn = drawn & 0x7FFF if number < 1 << 31 else drawn | 0x8000 if number < 1 << 32 else drawn + 1
        index = (drawn & 0x1FFFF) % (left & 63)
        cards[index], cards[left - 1] = cards[left - 1], cards[index]


@entry
def _search_all(box: list[CellSearch], states: int, order: Any, cards: Any, rows: Any) -> int:
    search = box[0]
    start = search.nodes[0]
    for row in range(len(rows)):
        _shuffle(rows[row, 0], cards)
        for place in range(len(order)):
            search.layout[place] = cards[51 - order[place]]
        start.cells = start.key[HOME_KEY] = search.last = 0
        for dealt in range(len(order), 52):
            start.cells |= 1 << cards[51 - dealt]
        outcome = search_on(search, states)
        rows[row, 1], rows[row, 2] = outcome, search.last
        rows[row, 3] = 52 + search.nodes[search.last].spent if outcome == WON else 0
    return 0


def search_deals(rules: Rules, numbers: Sequence[int], attempt: Attempt) -> Any:
    """Make one attempt on each deal. Returns an array with rows of number, outcome, states and moves."""
    # Laying out a sorted deck shows where each card dealt goes.
    pattern = lay_out(rules, DECK)
    order = np.array([card for column in pattern.columns for card in column], np.int64)
    rows, step = np.zeros((len(numbers), 4), np.int64), max(STATES_A_CALL // attempt.states, 1)
    rows[:, 0] = numbers
    with FAMILY.tables() as search:
        FAMILY.load(search, pattern)
        FAMILY.prepare(search, attempt)
        for first in range(0, len(rows), step):
            _search_all(search, attempt.states, order, np.zeros(52, np.int64), rows[first : first + step])
    return rows


def decide_easy_deals(
    rules: Rules, numbers: Sequence[int], budget: int | None
) -> tuple[int, int, list[int], list[int]]:
    """The count of wins, their moves in all, the impossible deals, and the deals that need a long search."""
    won, moves, impossible, undecided = 0, 0, [], list(numbers)
    left = min(FAMILY.budget if budget is None else budget, STATES_A_CALL)
    for attempt in FAMILY.attempts(rules):
        if not (undecided and left > 0):
            break
        rows = search_deals(rules, undecided, attempt._replace(states=min(attempt.states, left)))
        dealt, outcomes, _, lengths = rows.T
        won, moves = won + int((outcomes == WON).sum()), moves + int(lengths.sum())
        impossible += dealt[outcomes == EXHAUSTED].tolist()
        undecided = dealt[(outcomes != WON) & (outcomes != EXHAUSTED)].tolist()
        left -= attempt.states
    return won, moves, impossible, undecided
