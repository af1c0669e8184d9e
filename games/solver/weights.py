"""What each search counts against a state. The weights steer it; they never decide a verdict."""

from typing import NamedTuple

from games.engine import Rules


class CellWeights(NamedTuple):
    layered: int = 0
    move: int = 40
    rank: int = 0
    bottom: int = 40
    low_bottom: int = 8
    run: int = 20
    run_blocks: int = 10
    run_blocks_suit: int = 5
    loose: int = 40
    blocks: int = 40
    blocks_suit: int = 20
    each_blocked: int = 5
    gap: int = 4
    cell: int = 60
    no_cell: int = 40
    one_cell: int = 15
    two_cells: int = 5
    no_space: int = 20
    one_space: int = 10
    next_depth: int = 8
    safe_depth: int = 4
    second_depth: int = 3
    ready: int = 5
    cell_fits: int = 15
    run_fits: int = 15


def cell_plan(rules: Rules) -> list[tuple[CellWeights, int]]:
    return [(CellWeights(), 2000), (CellWeights(move=5), 1 << 22)]


def cell_beam(rules: Rules) -> CellWeights:
    return CellWeights(layered=1, move=0)
