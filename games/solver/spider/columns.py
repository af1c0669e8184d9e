"""Spider's columns. Each is a piece on a shorter column, is built once, and from then on is a number."""

from typing import Annotated

from ..search.cardsets import CLUBS, lower_of_suit
from ..search.compiling import compiled, inlined, signed
from ..search.structs import U8, U32
from .weights import SpiderWeights

COLUMN_BITS, CHAINS = 19, 1 << 17
MOST_COLUMNS = 1 << COLUMN_BITS
EMPTY, KING, WHOLE_SUIT = 0, 12, 13  # ranks count from 0 here


class Column:
    cards: int  # as a set
    cost: int
    base: U32  # what is left, face up, when the top piece goes
    chain: U32
    high: U8  # the first card of the top piece
    low: U8  # and its last
    length: U8
    hidden: U8
    gaps: U8


class Columns:
    used: int
    chains: Annotated[list[U32], CHAINS]
    built: Annotated[list[Column], MOST_COLUMNS]


@inlined
def _is_gap(w: SpiderWeights, base: Column, high: int, hidden: int) -> bool:
    return (base.low >> 2 != (high >> 2) + 1) | ((w.blind != 0) & (hidden > base.hidden))


@inlined
def cost_of(w: SpiderWeights, base: Column, high: int, length: int, hidden: int) -> int:
    """The cost of a column, which need not have been built."""
    if length == WHOLE_SUIT:
        return base.cost - w.finished
    rank = high >> 2
    cost = base.cost + w.piece - (w.length * length * length >> 4) + (w.on_hidden * hidden * length >> 4)
    if not base.length:
        return cost + w.column - (w.high_bottom * rank >> 2) - w.king_bottom * (rank == KING)
    cost += w.hidden * (hidden - base.hidden) + (w.on_gaps * base.gaps >> 2)
    if not _is_gap(w, base, high, hidden):
        return cost
    cost += w.gap + w.first_gap * (base.gaps == 0) + w.second_gap * (base.gaps == 1)
    if w.blind and hidden > base.hidden:
        return cost
    return (
        cost
        + w.uphill * (base.low >> 2 <= rank)
        + w.king * (rank == KING)
        + (w.high_gap * rank >> 2)
        + w.buries_holder * (base.cards >> 4 * rank & 0xF0 != 0)
        + w.buries_suit * (base.cards & lower_of_suit(high) != 0)
    )


@compiled
def column_of(columns: Columns, w: SpiderWeights, base: int, high: int, length: int, hidden: int) -> int:
    """The number of a column, with any finished run taken off."""
    if length == WHOLE_SUIT:
        return base
    chain = (base << 10 | high << 4 | length) * 0x2545F4914F6CDD1D >> 40 & CHAINS - 1
    number = signed(columns.chains[chain])
    while number:
        known = columns.built[number]
        if known.base == base and known.high == high and known.length == length and known.hidden == hidden:
            return number
        number = signed(known.chain)
    columns.used += 1
    new, under, low = columns.built[columns.used], columns.built[base], high - 4 * (length - 1)
    new.base, new.high, new.low, new.length, new.hidden = base, high, low, length, hidden
    new.cards = (CLUBS << low) & ((2 << high) - 1) | (0 if w.blind and hidden > under.hidden else under.cards)
    new.gaps = under.gaps + (base != EMPTY and _is_gap(w, under, high, hidden))
    new.cost = cost_of(w, under, high, length, hidden)
    new.chain, columns.chains[chain] = columns.chains[chain], columns.used
    return columns.used


@inlined
def joins(column: Column, high: int) -> bool:
    return column.low == high + 4


@inlined
def with_piece(columns: Columns, w: SpiderWeights, number: int, high: int, length: int) -> int:
    column = columns.built[number]
    if joins(column, high):
        number, high, length = signed(column.base), signed(column.high), length + column.length
    return column_of(columns, w, number, high, length, signed(column.hidden))


@inlined
def cost_with(columns: Columns, w: SpiderWeights, column: Column, high: int, length: int) -> int:
    base = column
    if joins(column, high):
        base, high, length = columns.built[column.base], signed(column.high), length + column.length
    return cost_of(w, base, high, length, signed(column.hidden))


@inlined
def without(columns: Columns, w: SpiderWeights, column: Column, size: int) -> int:
    if size == column.length:
        return signed(column.base)
    base, high = signed(column.base), signed(column.high)
    return column_of(columns, w, base, high, column.length - size, signed(column.hidden))
