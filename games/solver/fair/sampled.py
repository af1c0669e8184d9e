"""Chances from samples: the unseen cards are shuffled, and each shuffle is searched briefly."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from zlib import crc32

from games.engine import TURN, Card, Move, Position
from games.engine.moves import apply
from games.engine.piles import STOCK, WASTE
from games.engine.position import Draft

from ..solving import family_for
from .calibration import Sampling, sampling_for
from .candidates import candidates, free_moves, is_look_free, is_safe, only_prepares
from .view import Choice, IsNew, View


@lru_cache(maxsize=256)
def _wins(after: Position, unseen: tuple[Card, ...], sampling: Sampling) -> int:
    """The seed depends only on which cards are unseen, so every move meets the same samples."""
    family = family_for(after.rules)
    assert family is not None
    with family.tables() as search:
        family.load(search, after)
        search.samples.unseen[: len(unseen)] = unseen
        search.samples.size, search.samples.seed = len(unseen), crc32(bytes(unseen))
        return family.count_wins(search, after.rules, sampling.samples, sampling.states)


def score(view: View, after: Position) -> float:
    """The share of samples won from a later position, with a little more for having turned a card up."""
    sampling = sampling_for(after.rules)
    if after.redeals is None and after.rules.draw == 1:
        # How far the stock has been turned makes no difference, so these positions can share a result.
        draft = Draft(after)
        draft[STOCK], draft[WASTE] = (after.waste + after.stock)[::-1], ()
        after = draft.done()
    bonus = sampling.bonus * (after.face_down != view.position.face_down)
    return (_wins(after, view.unseen, sampling) / sampling.samples + bonus) / (1 + sampling.bonus)


def _chance(view: View, after: Position) -> float:
    if after.is_won:
        return 1.0
    return sampling_for(after.rules).chance(score(view, after), len(view.unseen))


def _best_chance(view: View, position: Position) -> float:
    return max((_chance(view, each.after) for each in candidates(position, view.knows_stock)), default=0.0)


def choices(view: View, is_new: IsNew) -> Iterator[Choice]:
    free = free_moves(view)
    for moves in free:
        if is_new(moves):
            yield Choice(moves, _best_chance(view, view.position))
    others = [
        Choice(moves, chance_after(view, moves))
        for moves, _ in candidates(view.position, view.knows_stock)
        if is_new(moves) and not any(moves == each[: len(moves)] for each in free)
    ]
    yield from sorted(others, key=lambda choice: (-(choice.chance or 0), len(choice.moves)))


def _is_free(view: View, position: Position, move: Move) -> bool:
    return is_look_free(view._replace(position=position)) if move == TURN else is_safe(position, move)


def chance_after(view: View, moves: Sequence[Move]) -> float:
    """For legal moves. Any after the first that shows a card were chosen with more knowledge: left out."""
    position, judged, is_prepared = view.position, view.position, True
    for move in moves:
        before, position = position, apply(position, move)
        if position.is_won:
            return 1.0
        if not _is_free(view, before, move):
            judged, is_prepared = position, only_prepares(before, move, view.knows_stock)
        if view.shows_a_card(before, position):
            break
    return _best_chance(view, judged) if is_prepared else _chance(view, judged)
