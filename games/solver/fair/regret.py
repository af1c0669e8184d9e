"""What a move cost, against the best choice by the cards that had been seen."""

from games.engine import TURN, Move, Position
from games.engine.moves import apply

from .calibration import sampling_for
from .candidates import only_prepares
from .sampled import is_free, plans, ranked
from .scores import batches_of
from .view import Moves, view_of

# Not the batches that chose the best, on which it would seem better than it is.
FIRST_BATCH = 100
STATES, FEWEST_BATCHES = 50_000, 8
# Differences between scores about as small as this count for little.
FLOOR = 0.02


def regret(position: Position, move: Move, *, stock_seen: bool) -> tuple[Moves, list[float]] | None:
    """The best choice, up to its first play, and the share of its score that the move gave up on each batch.

    A share may be below 0. None if the move is that choice, is sure to cost nothing, or needs no samples.
    """
    view = view_of(position, stock_seen)
    if not view.unknowns or is_free(view, view.position, move):
        return None
    if not (choices := ranked(view)) or choices[0][0] == move:
        return None
    after, played = apply(view.position, move), [move]
    leads_on = plans(position.rules) or only_prepares(view.position, move, view.knows_stock)
    if leads_on and not view.shows_a_card(after):
        played += next(iter(ranked(view._replace(position=after))), ())
    sampling = sampling_for(position.rules)
    fresh = range(
        FIRST_BATCH, FIRST_BATCH + max(STATES // (sampling.samples * sampling.states), FEWEST_BATCHES)
    )
    best, own = ([*map(batches_of(view, moves), fresh)] for moves in (choices[0], tuple(played)))
    scale = max(sum(best), sum(own)) / len(fresh) + FLOOR
    turns = next((place for place, each in enumerate(choices[0]) if each != TURN), 0)
    return choices[0][: turns + 1], [(one - other) / scale for one, other in zip(best, own, strict=True)]
