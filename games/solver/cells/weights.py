"""What the search counts for and against a state of a game with cells."""

from typing import NamedTuple

from ..weights import weight_sets


class CellWeights(NamedTuple):
    layered: int  # a beam, with a layer for each move
    thorough: int  # every move is tried
    move: int
    rank: int  # each card in a column, by its rank
    bottom: int  # the first card of a column
    low_bottom: int
    run: int  # a card that fits the one beneath
    run_blocks: int  # and lies above a lower one
    loose: int  # a card that does not fit
    blocks: int  # and lies above a lower one
    blocks_suit: int  # of its own suit
    each_blocked: int
    gap: int  # in rank, to the lowest card beneath
    cell: int
    no_cell: int
    no_space: int
    next_depth: int  # of the cards that go home next
    safe_depth: int  # of those that would go by themselves
    second_depth: int  # of the cards after them
    ready: int  # a card that can go home now
    cell_fits: int  # a card in a cell that a column takes
    run_fits: int
    shallow_fits: int  # a card, one deep, that a column takes


QUICK, STUBBORN, COMPLETE, BY_SUIT, SHORT = weight_sets(
    CellWeights,
    layered=(0, 0, 0, 0, 1),
    thorough=(0, 0, 1, 1, 0),
    move=(151, 158, 48, 137, 388),
    rank=(-16, -2, 0, -16, -6),
    bottom=(361, 785, 482, 958, 483),
    low_bottom=(35, 148, 47, 44, 40),
    run=(53, 0, 0, -18, 53),
    run_blocks=(24, 55, 42, 46, 36),
    loose=(225, 423, 202, 382, 233),
    blocks=(20, 46, 17, 4, 48),
    blocks_suit=(16, -2, -7, 49, -2),
    each_blocked=(-15, -30, -14, -45, -13),
    gap=(57, -2, 2, 29, 107),
    cell=(354, 773, 442, 715, 454),
    no_cell=(134, 316, 148, 178, 167),
    no_space=(29, 41, 17, 23, 24),
    next_depth=(36, 80, 27, 103, 44),
    safe_depth=(20, -27, -19, 0, 37),
    second_depth=(10, 16, -12, 22, 21),
    ready=(26, 21, 8, 50, 19),
    cell_fits=(69, 118, 56, 202, 50),
    run_fits=(83, 277, 190, 258, 123),
    shallow_fits=(30, 137, 55, 145, -6),
)
