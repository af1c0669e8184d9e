"""What the search counts for and against a state of Spider. A piece is a run in one suit."""

from typing import NamedTuple

from ..weights import weight_sets


class SpiderWeights(NamedTuple):
    thorough: int  # tries every way of splitting a piece
    blind: int  # a layer ends wherever an unseen card shows, and nothing follows
    move: int
    piece: int
    gap: int  # a piece on a card that is not the next rank up
    uphill: int  # and on a card no higher
    first_gap: int  # the lowest in its column
    second_gap: int
    on_gaps: int  # a piece, for each gap beneath it
    king: int  # a king that lies on anything
    buries_holder: int  # a piece at a gap, above a card that could hold it
    buries_suit: int  # the same, above lower cards of its suit
    high_gap: int  # by the rank of a piece at a gap
    high_bottom: int  # by the rank of a column's first card
    king_bottom: int
    length: int  # by the square of a piece's length
    hidden: int
    on_hidden: int  # a card, for each face-down one beneath it
    column: int  # each that is not empty
    no_space: int
    one_space: int
    finished: int
    # These count only for the state just after a row is dealt.
    dealt: int
    fits: int  # a rank that can move
    fits_suit: int
    # Each doubling of the states in a layer that come from one start.
    crowding: int
    crowded_deal: int


FEW_SUITS, FOUR_SUITS, SHORT, BLIND = weight_sets(
    SpiderWeights,
    thorough=(0, 0, 0, 0),
    blind=(0, 0, 0, 1),
    move=(8, 8, 50, 8),
    piece=(80, 80, 80, 80),
    gap=(64, 64, 64, 64),
    uphill=(24, 24, 24, 24),
    first_gap=(20, 20, 20, 20),
    second_gap=(10, 10, 10, 10),
    on_gaps=(0, 0, 0, 0),
    king=(10, 10, 10, 10),
    buries_holder=(10, 10, 10, 10),
    buries_suit=(0, 0, 0, 0),
    high_gap=(0, 0, 0, 0),
    high_bottom=(0, 0, 0, 0),
    king_bottom=(0, 0, 0, 0),
    length=(0, 0, 0, 0),
    hidden=(16, 16, 16, 100),
    on_hidden=(0, 0, 0, 0),
    column=(110, 110, 110, 110),
    no_space=(30, 30, 30, 30),
    one_space=(10, 10, 10, 10),
    finished=(240, 240, 240, 240),
    dealt=(0, 0, 0, -500),
    fits=(30, 30, 30, 0),
    fits_suit=(30, 30, 30, 0),
    crowding=(30, 30, 30, 0),
    crowded_deal=(30, 30, 30, 0),
)
