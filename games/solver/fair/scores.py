"""Scoring moves on samples: the unseen cards are shuffled, and each shuffle is searched briefly.

A batch's seed depends only on its number and on which cards are unseen, so every move meets the same samples.
"""

from collections.abc import Callable
from functools import cache, lru_cache, reduce
from math import sqrt
from zlib import crc32

from games.engine import Card, Position
from games.engine.moves import apply
from games.engine.piles import STOCK, WASTE
from games.engine.position import Draft

from ..solving import family_for
from .calibration import sampling_for
from .view import Moves, View

# The batches behind a stated chance.
STATED = 3


@lru_cache(maxsize=2048)
def _own_batch(after: Position, unseen: tuple[Card, ...], seed: int) -> float:
    family, sampling = family_for(after.rules), sampling_for(after.rules)
    assert family is not None
    with family.tables() as search:
        family.load(search, after)
        search.samples.unseen[: len(unseen)] = unseen
        search.samples.size, search.samples.seed = len(unseen), seed
        return family.count_wins(search, after.rules, sampling.samples, sampling.states) / sampling.samples


@lru_cache(maxsize=256)
def batches_of(view: View, moves: Moves) -> Callable[[int], float]:
    """The score after some moves, from 0 to 1, by the number of the batch."""
    after, sampling = reduce(apply, moves, view.position), sampling_for(view.position.rules)
    bonus, first = sampling.bonus * (after.face_down != view.position.face_down), crc32(bytes(view.unseen))
    if after.is_won:
        return lambda _number: 1.0
    if not sampling.is_own:
        from .general import batch

        return cache(lambda number: batch(view, moves, sampling, first + number))
    if after.redeals is None and after.rules.draw == 1:
        # How far the stock has been turned makes no difference, so these positions can share a result.
        draft = Draft(after)
        draft[STOCK], draft[WASTE] = (after.waste + after.stock)[::-1], ()
        after = draft.done()
    return cache(lambda n: (_own_batch(after, view.unseen, first + n) + bonus) / (1 + sampling.bonus))


def score(view: View, moves: Moves, batches: int = STATED) -> float:
    return sum(map(batches_of(view, moves), range(batches))) / batches


def lead(view: View, moves: Moves, other: Moves, handicap: float = 0) -> float:
    """How much better some moves score than others. Samples are spent only while it is close."""
    sampling, one, two = sampling_for(view.position.rules), batches_of(view, moves), batches_of(view, other)
    total, ahead = 0.0, 0.0
    for count in range(1, sampling.batches + 1):
        total += one(count - 1) - two(count - 1)
        ahead = total / count - handicap
        if abs(ahead) > sampling.spread / sqrt(count * sampling.samples) or (count > 1 and not total):
            break
    return ahead
