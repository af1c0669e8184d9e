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
