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
    uncovers=(321, 438, 7),
    depth=(38, 46, 39),
    empties=(-87, 52, -59),
    empties_for_king=(174, 131, 59),
    locked_home=(-1, 31, 52),
    table_home=(196, 166, 94),
    talon_home=(9, 160, 52),
    talon_column=(75, 43, 140),
    holds_locked=(156, 95, 35),
    holds_talon=(49, 27, 32),
    frees_home=(113, 65, 40),
    twin_shows=(-41, -14, -23),
    unsafe=(15, -93, 5),
    home_rank=(-1, 0, -12),
    column_rank=(-31, 16, -19),
    turn=(-18, -8, -293),
    redeal=(-1, -59, -74),
)
