"""Moves and chances judged without peeking. Positions that differ only in unseen cards get equal answers.

`stock_seen` says that the player has been through the whole stock; the waste is always seen. Numba is
imported by the first search.
"""

from collections.abc import Container, Hashable, Iterator, Sequence
from functools import partial, reduce

from games.engine import Move, Position, Rules, autoplay, deal, play
from games.engine.moves import apply, shape

from .fair import known, sampled
from .fair.calibration import curve_for
from .fair.view import Choice, Moves, View, hidden_in, view_of
from .solving import family_for, warm_up

__all__ = ["Choice", "chance_after", "choices"]

# How many moves back another way is looked for, and the chance that makes it worth going back.
STEPS_BACK, WORTH_TRYING = (1, 2, 3, 5, 8, 12, 18, 27, 40, 60, 90, 140), 0.15


def has_odds(rules: Rules) -> bool:
    """Whether chances are estimated while cards are unseen."""
    return bool(curve_for(rules))


def has_unseen(position: Position, *, stock_seen: bool) -> bool:
    return bool(position.orders or hidden_in(position, stock_seen))


def warm_up_odds(rules: Rules) -> None:
    """Compile, or load from disk, all that `choices` needs for these rules."""
    warm_up(rules)
    if rules.hides_cards:
        choices(deal(rules, 1))


def _is_new(position: Position, avoid: Container[Hashable], moves: Moves) -> bool:
    # The shapes are of real positions. Whether one recurs does not depend on the cards still unseen.
    return shape(reduce(apply, moves, position)) not in avoid


def _choices(position: Position, view: View, avoid: Container[Hashable]) -> Iterator[Choice]:
    if position.is_won or family_for(position.rules) is None:
        return iter(())
    return (sampled.choices if view.unknowns else known.choices)(view, partial(_is_new, position, avoid))


def choices(position: Position, *, stock_seen: bool = False, avoid: Container[Hashable] = ()) -> list[Choice]:
    """Each sensible move, best first; none if the game is over or leads nowhere. Raises InvalidPosition.

    No choice ends in a position whose `shape` is in `avoid`, though it may pass through one.
    """
    return list(_choices(position, view_of(position, stock_seen), avoid))


def chance_after(position: Position, moves: Sequence[Move], *, stock_seen: bool = False) -> float | None:
    """The chance after these moves, judged as `choices` judges its own, and on the same samples.

    Raises InvalidPosition or IllegalMove.
    """
    view = view_of(position, stock_seen)
    reduce(play, moves, position)
    if not view.unknowns:
        return known.chance_after(view.position, moves)
    return sampled.chance_after(view, moves) if has_odds(position.rules) else None


def other_way(game: Sequence[Position], *, stock_seen: bool) -> tuple[int, Choice] | None:
    """A late place in a game where a promising choice was passed over, or else the best that was."""
    visited, found = set(map(shape, game)), []
    for place in dict.fromkeys(max(len(game) - 1 - steps, 0) for steps in STEPS_BACK):
        for choice in choices(game[place], stock_seen=stock_seen, avoid=visited):
            after = reduce(apply, choice.moves, game[place])
            if shape(autoplay(after, choice.moves[-1])[0]) not in visited and choice.chance != 0:
                if choice.chance is None or choice.chance >= WORTH_TRYING:
                    return place, choice
                found.append((place, choice))
    return max(found, key=lambda each: each[1].chance or 0, default=None)


def self_play(position: Position) -> Iterator[tuple[View, Moves, Position]]:
    """A game of first choices, with no undo: what was known, what was chosen, and where it led."""
    visited, stock_seen = {shape(position)}, False
    while not position.is_won and family_for(position.rules):
        view = view_of(position, stock_seen := stock_seen or not position.stock)
        if view.unknowns:
            moves = sampled.first(view, partial(_is_new, position, visited))
        else:
            moves = next((choice.moves for choice in _choices(position, view, visited)), None)
        if not moves:
            return
        position = reduce(play, moves, position)
        visited.add(shape(position))
        yield view, moves, position
