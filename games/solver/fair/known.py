"""Chances where every card is known: 1 or 0 by the solver's verdict, and None where it has none."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from games.engine import TURN, Move, Position, play
from games.engine.moves import apply
from games.engine.piles import WASTE

from ..result import Result, Verdict
from ..solving import general_for, solve
from .candidates import candidates
from .view import Choice, IsNew, Moves, View

# For a position, and as much again shared among its moves.
BUDGET = 150_000
CHANCES = {Verdict.WINNABLE: 1.0, Verdict.UNKNOWN: None, Verdict.IMPOSSIBLE: 0.0}


@lru_cache(maxsize=64)
def _solved(position: Position, budget: int) -> Result:
    return solve(position, budget=budget)


def _standing(position: Position) -> tuple[int, float]:
    waste = position.waste if WASTE in position.rules.sources else ()
    return -len(position.stock) - len(waste), position.progress


def _opening(position: Position, line: Moves) -> Moves:
    """A line as far as its first gain. Move by move, each new line might undo the last one's work."""
    path, start = enumerate(accumulate(line, apply, initial=position)), _standing(position)
    return next(line[:made] for made, after in path if _standing(after) > start)


def _guesses(view: View) -> list[Moves]:
    """The ways to the best states at which to turn the stock."""
    if not (view.position.rules.tableau.is_target() and general_for(view.position.rules)):
        return []
    from .general import paths

    return paths(view, most=3)


def choices(view: View, is_new: IsNew) -> Iterator[Choice]:
    position = view.position
    result, best = _solved(position, BUDGET), Moves()
    if result.moves:
        moves = _opening(position, result.moves)
        if is_new(moves) and (moves[0] == TURN or is_new(moves[:1])):
            yield Choice(best := moves, 1.0)
    others = [
        (moves, after)
        for moves, after in candidates(position, knows_stock=True)
        if is_new(moves) and moves != best[: len(moves)]
    ]
    is_lost = result.verdict is Verdict.IMPOSSIBLE
    results = {moves: result if is_lost else _solved(after, BUDGET // len(others)) for moves, after in others}
    if not best and not any(each.verdict is Verdict.WINNABLE for each in results.values()):
        if not is_lost and (guesses := list(filter(is_new, _guesses(view)))):
            yield from (Choice(moves, None) for moves in guesses)
            return
        # With no win in sight, moving cards to and fro would never end.
        others = [
            (moves, after)
            for moves, after in others
            if _standing(after) > _standing(position) or moves == (TURN,)
        ]
    order = list(CHANCES).index
    for moves, _ in sorted(
        others, key=lambda o: (order(results[o[0]].verdict), len(o[0] + results[o[0]].moves))
    ):
        yield Choice(moves, CHANCES[results[moves].verdict])


def chance_after(position: Position, moves: Sequence[Move]) -> float | None:
    before = _solved(position, BUDGET)
    for move in moves:
        position = play(position, move)
    if before.verdict is Verdict.IMPOSSIBLE or (before.moves and before.moves[: len(moves)] == tuple(moves)):
        return CHANCES[before.verdict]
    return CHANCES[_solved(position, BUDGET).verdict]
