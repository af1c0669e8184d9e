"""Proving a loss from the stock alone, where rows are dealt and cards are only discarded.

The last rows are a lid if no play of theirs ever bares what lies beneath, whatever that is. Until something
is bared there is no space, so the only choice is which cards to discard.
"""

from collections.abc import Sequence

from .kernel import state
from .tables import set_of

Stacks = tuple[tuple[int, ...], ...]
# A lid is nearly always proved in a few states.
MOST_STATES = 500


def has_lid(game: state.Game, stock: Sequence[int]) -> bool:
    width, beaten_by = game.columns, list(game.beaten_by)
    rows = [stock[start : start + width] for start in range(0, len(stock), width)]
    return any(
        len(row) == width and any(beaten_by[card] for card in row) and _stays_shut(rows[start:], beaten_by)
        for start, row in enumerate(rows)
    )


def _stays_shut(rows: Sequence[Sequence[int]], beaten_by: Sequence[int]) -> bool:
    """Whether every card of the first row stays, however the rest are played."""
    untried: list[tuple[int, Stacks]] = [(1, tuple((card,) for card in rows[0]))]
    seen = set(untried)
    while untried:
        dealt, stacks = untried.pop()
        if not all(stacks) or len(seen) > MOST_STATES:
            return False
        following, tops = [], set_of(stack[-1] for stack in stacks)
        if dealt < len(rows):
            covered = tuple((*stack, *rows[dealt][n : n + 1]) for n, stack in enumerate(stacks))
            following.append((dealt + 1, covered))
        for n, stack in enumerate(stacks):
            if beaten_by[stack[-1]] & tops:
                following.append((dealt, (*stacks[:n], stack[:-1], *stacks[n + 1 :])))
        untried += [each for each in following if each not in seen]
        seen.update(following)
    return True
