"""A best-first search over the engine's own moves: slow, but right for any rules."""

from collections.abc import Callable, Hashable
from heapq import heappop, heappush

from games.engine import Move, Position
from games.engine.moves import apply, every_move, shape

from .result import Result, Verdict

BUDGET = 50_000
# Positions held at once, each of which takes up to 2 kB.
MOST_HELD = 300_000

Path = tuple["Path", Move] | None


def _moves(path: Path) -> tuple[Move, ...]:
    moves = []
    while path:
        path, move = path
        moves.append(move)
    return tuple(reversed(moves))


def search(start: Position, budget: int = BUDGET, halted: Callable[[], bool] = bool) -> Result:
    """For a valid position. The most advanced position is tried first and, of those, the nearest."""
    queue: list[tuple[float, int, int, Position, Path]] = [(0, 0, 0, start, None)]
    seen: set[Hashable] = {shape(start)}
    states = 0
    while queue:
        if states >= budget or len(seen) > MOST_HELD or halted():
            return Result(Verdict.UNKNOWN, states=states)
        _, depth, _, position, path = heappop(queue)
        states += 1
        if position.is_won:
            return Result(Verdict.WINNABLE, _moves(path), states)
        for move in every_move(position):
            after = apply(position, move)
            if (key := shape(after)) not in seen:
                seen.add(key)
                heappush(queue, (-after.progress, depth + 1, -len(seen), after, (path, move)))
    return Result(Verdict.IMPOSSIBLE, states=states)
