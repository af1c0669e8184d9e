"""The columns and wastes of Forty Thieves. Each is built and weighed once, and from then on is a number."""

from typing import Annotated

from ..search.cardsets import (
    ALL,
    lower_of_suit,
)
from ..search.compiling import compiled, count, inlined, signed
from ..search.structs import U8, U16, U32
from .weights import ThievesWeights

# A column is a run on one of the 104 starting cards or on nothing, which makes at most 156 * 13 of them.
COLUMN_BITS = 12
EMPTY = 0
MOST_CARDS, MOST_WASTES = 104, 1 << 20


class Column:
    cards: int
    top: int  # as a set
    run: int
    cost: int
    burial: int  # what any card put on it will cost for covering these
    below: U16
    above: U16  # the column made by adding the card that fits


class Waste:
    top: int  # as a set
    once: int  # the cards of which it holds a copy
    twice: int
    summed: int  # the part of the cost that adds up card by card
    cost: int
    below: U32
    # The wastes made by the two latest draws, which are all that a search by layers has in hand.
    above: Annotated[list[U32], 2]
    drawn: Annotated[list[U8], 2]
    most_piles: U8
    layer: U8
    visits: U32  # by states of that layer


class Piles:
    columns_used: int
    wastes_used: int
    single: Annotated[list[U16], 52]
    columns: Annotated[list[Column], 1 << COLUMN_BITS]
    wastes: Annotated[list[Waste], MOST_WASTES + 1]


@compiled
def build_column(piles: Piles, w: ThievesWeights, below: int, card: int) -> int:
    """A new column. Only in the starting position may the card not fit."""
    piles.columns_used += 1
    new, under, bit = piles.columns[piles.columns_used], piles.columns[below], 1 << card
    lowness, blocked = 12 - (card >> 2), count(under.cards & lower_of_suit(card))
    new.cards, new.top, new.run, new.below, new.above = under.cards | bit, bit, bit, below, EMPTY
    new.burial = under.burial + lowness
    if not below:
        piles.single[card] = piles.columns_used
        cost = w.bottom + w.low_bottom * lowness // 4
    elif under.top >> 4 == bit:
        under.above, new.run, new.burial = piles.columns_used, under.run | bit, under.burial
        loose_beneath = under.cards != under.run
        cost = w.run + w.run_on_loose * loose_beneath + w.run_blocks * (blocked > 0)
    else:
        cost = w.loose + w.blocks * (blocked > 0) + w.burial * under.burial // 8
    new.cost = under.cost + cost + w.low * lowness // 4
    return piles.columns_used


@inlined
def with_card(piles: Piles, w: ThievesWeights, column: int, card: int) -> int:
    known = piles.columns[column].above if column else piles.single[card]
    return (signed(known) if known else build_column(piles, w, column, card)) & 0xFFFF


@inlined
def and_higher(cards: int) -> int:
    cards |= cards << 4
    cards |= cards << 8
    cards |= cards << 16
    return (cards | cards << 32) & ALL


@inlined
def _piles_to_dig(once: int, twice: int) -> int:
    """The fewest runs that can hold every card that is neither in this waste nor able to go home past it."""
    second_waits, first_waits = and_higher(once), and_higher(twice)
    one, two = (second_waits & ~once) | (first_waits & ~twice), first_waits & ~once
    return count(one & ~(one >> 4)) + count(two & ~(two >> 4))


@compiled
def build_waste(piles: Piles, w: ThievesWeights, below: int, card: int, stock: int) -> int:
    """A new waste. `stock` is the set of cards still to come."""
    piles.wastes_used += 1
    new, under, bit = piles.wastes[piles.wastes_used], piles.wastes[below], 1 << card
    new.top, new.once, new.twice, new.below = bit, under.once | bit, under.twice | (under.once & bit), below
    new.drawn[0] = new.drawn[1] = new.visits = 0
    needed, lower = _piles_to_dig(new.once, new.twice), lower_of_suit(card)
    new.most_piles = max(signed(under.most_piles), needed)
    new.summed = under.summed + (
        w.waste
        + w.low_waste * (12 - (card >> 2)) // 4
        + w.waste_blocks * ((under.once & lower) != 0)
        + w.waste_blocks_both * ((under.twice & lower) != 0)
        + w.waste_blocks_each * count(under.once & lower)
        + w.waste_twin * ((under.once & bit) != 0)
        + w.twin_to_come * ((stock & bit) != 0)
        + w.holder_to_come * (stock >> 4 >> card & 1)
        - w.holds_next * (under.top << 4 == bit)
        - w.holds_deeper * (under.once << 4 >> card & 1)
        + w.piles * needed // 4
        + w.many_piles * max(needed - 8, 0)
    )
    new.cost = (
        new.summed
        + w.most_piles * new.most_piles
        + w.second_waits * count(and_higher(new.once))
        + w.first_waits * count(and_higher(new.twice))
        + w.waits_for_stock * count(and_higher(new.once & stock))
    )
    return piles.wastes_used
