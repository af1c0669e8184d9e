"""What each search counts for and against a state. The weights steer it, and never decide a verdict.

They come from tests/benchmarks/solver_tuning.py. Features overlap, so a weight means little on its own.
"""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any, NamedTuple, TypeVar, cast

W = TypeVar("W", bound=tuple[int, ...])

# These choose the kind of search, and are not tuned.
SWITCHES = ("layered", "thorough", "open_talon")


def _sets(kind: Callable[..., W], **rows: tuple[int, ...]) -> list[W]:
    """A set of weights from each column of a table."""
    return [kind(**dict(zip(rows, column, strict=True))) for column in zip(*rows.values(), strict=True)]


@cache
def shaken(weights: tuple[int, ...], seed: int) -> tuple[int, ...]:
    """The weights, each changed by up to a half, so that a fresh start goes another way."""
    chance, named = Random(seed), cast(Any, weights)._asdict().items()
    return tuple(
        value if name in SWITCHES else round(value * (0.5 + chance.random())) for name, value in named
    )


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


QUICK, STUBBORN, COMPLETE, BY_SUIT, SHORT = _sets(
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


class KlondikeWeights(NamedTuple):
    layered: int  # a beam, with a layer for each move that cannot be undone
    open_talon: int  # any card of the stock or waste can be played at any time
    move: int
    locked: int  # each card that is or will be locked
    depth: int
    blocks_suit: int  # it lies above a lower card of its suit
    blocks_holder: int  # it lies above a card that could hold it
    low_beneath: int
    rank: int
    talon: int
    away: int  # each card that is not at home
    unsafe: int  # a card at home that may be wanted back
    movable: int  # a locked card that can move
    ready: int
    bare: int
    space: int
    ahead: int  # a card in the stock, with unlimited passes
    unseen: int  # the same, with limited passes
    redeal: int


KLONDIKE_SHORT, KLONDIKE_WIN, KLONDIKE_COMPLETE, KLONDIKE_OPEN = _sets(
    KlondikeWeights,
    layered=(1, 1, 0, 0),
    open_talon=(0, 0, 0, 1),
    move=(87, 0, 0, 0),
    locked=(55, 18, 100, 100),
    depth=(48, 34, 119, 119),
    blocks_suit=(35, 3, 52, 52),
    blocks_holder=(55, 23, 64, 64),
    low_beneath=(-14, 11, 34, 34),
    rank=(-70, -26, 24, 24),
    talon=(32, 18, 0, 0),
    away=(54, 83, 85, 85),
    unsafe=(12, 10, 11, 11),
    movable=(12, 58, 56, 56),
    ready=(3, -51, 16, 16),
    bare=(17, 77, 106, 106),
    space=(-1, 17, 11, 11),
    ahead=(11, 25, 0, 0),
    unseen=(29, 103, 20, 20),
    redeal=(519, 1291, 400, 400),
)


class ThievesWeights(NamedTuple):
    move: int
    bottom: int  # the first card of a column
    low_bottom: int
    run: int  # a card that fits the one beneath
    run_on_loose: int
    run_blocks: int
    loose: int  # a card that does not fit
    blocks: int  # and lies above a lower one of its suit
    burial: int
    low: int
    waste: int  # each card in the waste
    low_waste: int
    waste_blocks: int  # above a lower one of its suit
    waste_blocks_both: int  # above both copies of one
    waste_blocks_each: int
    waste_twin: int
    twin_to_come: int  # its other copy is in the stock
    holder_to_come: int
    holds_next: int  # the card beneath fits on it
    holds_deeper: int
    piles: int  # the runs it takes to dig down to it
    many_piles: int
    most_piles: int
    second_waits: int  # a card whose second copy cannot go home past the waste
    first_waits: int
    waits_for_stock: int
    no_space: int
    one_space: int
    two_spaces: int
    uneven: int  # a card with just one copy at home
    wanted_buried: int
    wanted_in_waste: int
    takes_stock: int  # a column that takes a card of the stock
    takes_waste: int
    takes_buried: int
    crowding: int  # each doubling of the states in a layer that share a waste


THIEVES, THIEVES_OTHER = _sets(
    ThievesWeights,
    move=(46, 17),
    bottom=(533, 158),
    low_bottom=(9, 16),
    run=(-45, -13),
    run_on_loose=(32, 12),
    run_blocks=(-14, 32),
    loose=(117, 58),
    blocks=(-12, 14),
    burial=(27, 16),
    low=(-5, 2),
    waste=(98, 46),
    low_waste=(-9, 4),
    waste_blocks=(53, 10),
    waste_blocks_both=(-27, 40),
    waste_blocks_each=(-7, -13),
    waste_twin=(-21, 1),
    twin_to_come=(-15, 10),
    holder_to_come=(19, 6),
    holds_next=(31, 8),
    holds_deeper=(8, 10),
    piles=(31, 10),
    many_piles=(122, 93),
    most_piles=(53, 40),
    second_waits=(10, 25),
    first_waits=(109, 29),
    waits_for_stock=(-6, 1),
    no_space=(102, 192),
    one_space=(76, 78),
    two_spaces=(-25, -10),
    uneven=(-42, -29),
    wanted_buried=(37, 19),
    wanted_in_waste=(-48, -28),
    takes_stock=(0, 27),
    takes_waste=(-3, -4),
    takes_buried=(2, -3),
    crowding=(54, 50),
)
