"""The columns of the games with cells. Each is built and weighed once, and from then on is a number."""

from typing import Annotated, NamedTuple

import numpy as np

from ..search.cardsets import (
    lower_of_suit,
    other_colour,
)
from ..search.compiling import compiled, count, highest, inlined, lowest, signed
from ..search.structs import U16
from .weights import CellWeights

# Enough for every run that can lie on every card, since an ace is never put on a column.
MAX_COLUMNS = 1 << 16
EMPTY = 0
# A card's digit in the key says what it lies on. 0 means that it is in no column.
ON_NOTHING, AS_DEALT, IN_RUN = 1, 2, 3
POWERS = 5 ** np.arange(26, dtype=np.int64)


class Column:
    cards: int
    top: int  # as a set
    head: int  # the first card of the run on top, as a set
    run: int
    takes: int
    depth0: int  # the three bits of each card's depth, which stops at 7
    depth1: int
    depth2: int
    cost: int
    low_key: int
    high_key: int
    above: Annotated[list[U16], 2]  # the columns made by adding either card that fits
    below: U16


class Columns:
    by_suit: int
    used: int
    single: Annotated[list[U16], 52]
    all: Annotated[list[Column], MAX_COLUMNS]


class Totals(NamedTuple):
    """Sums over the columns of a state. No card is in two columns, so sets can be added and subtracted."""

    cost: int
    tops: int
    heads: int
    depth0: int
    depth1: int
    depth2: int


@inlined
def with_column(totals: Totals, column: Column, sign: int) -> Totals:
    return Totals(
        totals.cost + sign * column.cost,
        totals.tops ^ column.top,
        totals.heads ^ column.head,
        totals.depth0 ^ column.depth0,
        totals.depth1 ^ column.depth1,
        totals.depth2 ^ column.depth2,
    )


@inlined
def fitting(columns: Columns, tops: int) -> int:
    """The cards that can lie on any of these."""
    return tops >> 4 if columns.by_suit else other_colour(tops >> 4)


@inlined
def _weigh(weights: CellWeights, under: Column, card: int) -> int:
    """What a card adds to the cost of the column that it is put on."""
    rank = card >> 2
    cost = weights.rank * rank // 4
    if not under.cards:
        return cost + weights.bottom + weights.low_bottom * (12 - rank) // 4
    lower = under.cards & ((1 << 4 * rank) - 1)
    own_suit = (under.cards & lower_of_suit(card)) != 0
    if under.takes >> card & 1:
        return cost + weights.run + weights.run_blocks * (lower != 0)
    cost += weights.loose + weights.blocks_suit * own_suit + weights.each_blocked * count(lower)
    return cost + (weights.blocks + weights.gap * (rank - (lowest(lower) >> 2)) // 4 if lower else 0)


@compiled
def build(columns: Columns, weights: CellWeights, below: int, card: int) -> int:
    """A new column. Only in the starting position may the card not fit."""
    columns.used += 1
    new, under, bit = columns.all[columns.used], columns.all[below], 1 << card
    fits = under.takes & bit
    new.cards, new.top, new.takes = under.cards | bit, bit, fitting(columns, bit)
    new.head, new.run = (under.head, under.run | bit) if fits else (bit, bit)
    rising = under.cards & ~(under.depth0 & under.depth1 & under.depth2)
    new.depth0 = under.depth0 ^ rising
    new.depth1 = under.depth1 ^ (rising & under.depth0)
    new.depth2 = under.depth2 ^ (rising & under.depth0 & under.depth1)
    new.cost = under.cost + _weigh(weights, under, card)
    digit = IN_RUN + (lowest(under.top) >> 1 & 1) if fits else AS_DEALT if below else ON_NOTHING
    new.low_key = under.low_key + (digit * POWERS[card] if card < 26 else 0)
    new.high_key = under.high_key + (digit * POWERS[card - 26] if card >= 26 else 0)
    new.above[0] = new.above[1] = EMPTY
    new.below = below
    if fits:
        under.above[card >> 1 & 1] = columns.used
    elif not below:
        columns.single[card] = columns.used
    return columns.used


@inlined
def with_run(columns: Columns, weights: CellWeights, column: int, run: int) -> int:
    """The column with a run that fits put on it."""
    while run:
        card = highest(run)
        run ^= 1 << card
        known = columns.all[column].above[card >> 1 & 1] if column else columns.single[card]
        column = (signed(known) if known else build(columns, weights, column, card)) & 0xFFFF
    return column


@inlined
def without(columns: Columns, column: int, cards: int) -> int:
    """What is left of a column when so many cards have gone."""
    for _ in range(cards):
        column = signed(columns.all[column].below)
    return column
