"""What the search counts for and against a state of Klondike."""

from typing import NamedTuple

from ..weights import weight_sets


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


SHORT, WIN, COMPLETE, OPEN = weight_sets(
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


class Appeal(NamedTuple):
    """The order in which the search of a sample tries its moves."""

    uncovers: int
    depth: int  # each card beneath
    empties: int
    empties_for_king: int
    locked_home: int
    table_home: int
    talon_home: int
    talon_column: int
    holds_locked: int  # a talon card that a locked one can go on
    holds_talon: int
    frees_home: int  # a talon card that lets a face-up one follow it home
    twin_shows: int  # a card put in a column while its twin is bare
    unsafe: int  # a card sent home that may be wanted back
    home_rank: int
    column_rank: int
    turn: int
    redeal: int


DRAW_1, DRAW_3, ONE_PASS = weight_sets(
    Appeal,
    uncovers=(200, 200, 200),
    depth=(8, 8, 8),
    empties=(60, 60, 60),
    empties_for_king=(80, 80, 80),
    locked_home=(10, 10, 10),
    table_home=(100, 100, 100),
    talon_home=(90, 90, 90),
    talon_column=(70, 70, 70),
    holds_locked=(80, 80, 80),
    holds_talon=(10, 10, 10),
    frees_home=(30, 30, 30),
    twin_shows=(-20, -20, -20),
    unsafe=(-20, -20, -20),
    home_rank=(0, 0, 0),
    column_rank=(0, 0, 0),
    turn=(0, 8, -80),
    redeal=(0, -20, -100),
)
