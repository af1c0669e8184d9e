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


class KlondikeWeights(NamedTuple):
    layered: int = 0
    open_talon: int = 0
    move: int = 0
    locked: int = 100
    depth: int = 15
    blocks_suit: int = 20
    blocks_holder: int = 20
    low_beneath: int = 10
    rank: int = 0
    talon: int = 20
    away: int = 10
    unsafe: int = 10
    movable: int = 40
    ready: int = 5
    bare: int = 3
    space: int = 5
    ahead: int = 0
    unseen: int = 20
    redeal: int = 400


class ThievesWeights(NamedTuple):
    move: int = 2
    bottom: int = 40
    low_bottom: int = 10
    run: int = 10
    run_on_loose: int = 10
    run_blocks: int = 10
    loose: int = 70
    blocks: int = 40
    burial: int = 8
    low: int = 2
    waste: int = 50
    low_waste: int = 15
    waste_blocks: int = 15
    waste_blocks_both: int = 20
    waste_blocks_each: int = 3
    waste_twin: int = 20
    twin_to_come: int = 0
    holder_to_come: int = 0
    holds_next: int = 15
    holds_deeper: int = 5
    piles: int = 5
    many_piles: int = 10
    most_piles: int = 15
    second_waits: int = 1
    first_waits: int = 2
    waits_for_stock: int = 1
    no_space: int = 80
    one_space: int = 50
    two_spaces: int = 15
    uneven: int = 0
    wanted_buried: int = 10
    wanted_in_waste: int = 5
    takes_stock: int = 5
    takes_waste: int = 5
    takes_buried: int = 5
