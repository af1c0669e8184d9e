"""Moves and chances judged without peeking. Positions that differ only in unseen cards get equal answers.

`stock_seen` says that the player has been through the whole stock; the waste is always seen. Numba is
imported by the first search.
"""

from collections.abc import Container, Hashable, Iterator, Sequence
from functools import reduce

from games.engine import TURN, Move, Position, Rules, deal, play
from games.engine.moves import apply, shape

from .fair import blind, known, sampled
from .fair.calibration import is_sampled
from .fair.candidates import free_moves
from .fair.view import Choice as Choice
from .fair.view import Moves, View, view_of
from .solving import family_for, warm_up


def has_odds(rules: Rules) -> bool:
    """Whether chances are estimated while cards are unseen."""
    return is_sampled(rules)


def warm_up_odds(rules: Rules) -> None:
    """Compile, or load from disk, all that `choices` needs for these rules."""
    warm_up(rules)
    if has_odds(rules):
        chance_after(deal(rules, 1), [TURN], stock_seen=False)


def _choices(position: Position, view: View, avoid: Container[Hashable]) -> Iterator[Choice]:
    def is_new(moves: Moves) -> bool:
        # The shapes are of real positions. Whether one recurs does not depend on the cards still unseen.
        return shape(reduce(apply, moves, position)) not in avoid

    if position.is_won or family_for(position.rules) is None:
        return iter(())
    if not view.unseen:
        return known.choices(view.position, is_new)
    return sampled.choices(view, is_new) if has_odds(position.rules) else blind.choices(view.position, is_new)


def choices(position: Position, *, stock_seen: bool, avoid: Container[Hashable] = ()) -> list[Choice]:
    """Each sensible move, best first; none if the game is over or leads nowhere. Raises InvalidPosition.

    No choice ends in a position whose `shape` is in `avoid`. Its turns of the stock may pass through one.
    """
    return list(_choices(position, view_of(position, stock_seen), avoid))


def chance_after(position: Position, moves: Sequence[Move], *, stock_seen: bool) -> float | None:
    """The chance after these moves, judged as `choices` judges its own, and on the same samples.

    Raises InvalidPosition or IllegalMove.
    """
    view = view_of(position, stock_seen)
    reduce(play, moves, position)
    if not view.unseen:
        return known.chance_after(view.position, moves)
    if has_odds(position.rules) and family_for(position.rules):
        return sampled.chance_after(view, moves)
    return None


def self_play(position: Position) -> Iterator[tuple[View, Choice, Position]]:
    """A game of first choices, with no undo: what was known, what was chosen, and where it led."""
    visited, stock_seen = {shape(position)}, False
    while True:
        view = view_of(position, stock_seen := stock_seen or not position.stock)
        # These come first whatever their chance, so it need not be worked out.
        free = free_moves(view) if view.unseen else []
        choice = Choice(free[0], None) if free else next(_choices(position, view, visited), None)
        if choice is None:
            return
        position = reduce(play, choice.moves, position)
        visited.add(shape(position))
        yield view, choice, position
