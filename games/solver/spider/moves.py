"""The states of Spider, and the moves between them."""

from typing import Annotated

from ..search.compiling import compiled, inlined, portable, signed
from ..search.loop import MAX_STATES, START, Node, Search
from ..search.structs import U8, U32
from .columns import COLUMN_BITS, EMPTY, WHOLE_SUIT, Columns, cost_with, joins, with_piece, without
from .weights import SpiderWeights

WIDTH, MOST_CARDS = 10, 104
# A move has three fields of four bits: its size, its source and its target.
SOURCE, TARGET = 4, 8
# Fills the spaces in the cheapest way, and deals a row.
DEAL = 0
MOST_FILLS, NO_WAY = 7, 1 << 30


@portable
def size_of(move: int) -> int:
    return move & 15


@portable
def source_of(move: int) -> int:
    return move >> SOURCE & 15


@portable
def target_of(move: int) -> int:
    return move >> TARGET & 15


class SpiderNode(Node):
    fills: int  # a byte for each space filled before a deal, from the left: the size and the source
    columns: Annotated[list[U32], WIDTH]
    origin: U32  # the state from which its layer's search came
    visits: U32  # by the states that have it as their origin
    stock: U8
    cards: U8  # in the columns and the stock


class SpiderSearch(Search):
    weights: SpiderWeights
    nodes: Annotated[list[SpiderNode], MAX_STATES]
    column_count: int
    heights: Annotated[list[U8], WIDTH]
    face_down: Annotated[list[U8], WIDTH]
    layout: Annotated[list[U8], MOST_CARDS]  # the starting columns, one after another
    stock: Annotated[list[U8], MOST_CARDS]  # the next card last
    offset: int  # brings costs within the range of the queue
    scratch: SpiderNode
    columns: Columns


@inlined
def copy(parent: SpiderNode, node: SpiderNode) -> None:
    for slot in range(WIDTH):
        node.columns[slot] = parent.columns[slot]
    node.stock, node.cards, node.spent, node.fills = parent.stock, parent.cards, parent.spent, 0


@compiled
def _put(search: SpiderSearch, node: SpiderNode, target: int, high: int, size: int) -> None:
    column = search.columns.built[node.columns[target]]
    node.columns[target] = with_piece(
        search.columns, search.weights, signed(node.columns[target]), high, size
    )
    if joins(column, high) and column.length + size == WHOLE_SUIT:
        node.cards -= WHOLE_SUIT


@compiled
def _shift(search: SpiderSearch, node: SpiderNode, source: int, target: int, size: int) -> None:
    column = search.columns.built[node.columns[source]]
    node.columns[source] = without(search.columns, search.weights, column, size)
    _put(search, node, target, column.low + 4 * (size - 1), size)
    node.spent += 1


@inlined
def dealt_to(search: SpiderSearch, node: SpiderNode, slot: int) -> int:
    return signed(search.stock[node.stock - 1 - slot])


@compiled
def cost_after_deal(search: SpiderSearch, node: SpiderNode, slot: int, number: int) -> int:
    column = search.columns.built[number]
    if search.weights.blind:
        return column.cost
    return cost_with(search.columns, search.weights, column, dealt_to(search, node, slot), 1)


@compiled
def fill_spaces(search: SpiderSearch, node: SpiderNode) -> bool:
    """Make ready for a deal. Says whether that could be done."""
    columns, w, filled = search.columns, search.weights, 0
    if node.cards - node.stock < search.column_count:
        return True
    for target in range(search.column_count):
        if node.columns[target] != EMPTY:
            continue
        least, best = NO_WAY, 0
        for source in range(search.column_count):
            column = columns.built[node.columns[source]]
            size = signed(column.length) if column.base else min(column.length - 1, 1)
            if size > 0:
                moved = with_piece(columns, w, EMPTY, column.low + 4 * (size - 1), size)
                cost = (
                    cost_after_deal(search, node, target, moved)
                    + cost_after_deal(search, node, source, without(columns, w, column, size))
                    - cost_after_deal(search, node, source, signed(node.columns[source]))
                )
                if cost < least:
                    least, best = cost, size | source << SOURCE
        if not best or filled == MOST_FILLS:
            return False
        _shift(search, node, source_of(best), target, size_of(best))
        node.fills |= best << 8 * filled
        filled += 1
    return True


@inlined
def _set_key(search: SpiderSearch, node: SpiderNode) -> None:
    """The ten columns, three and a third to a word. With no row to come, they are sorted."""
    # The count of cards in the columns tells how many rows are left, but for a multiple of 13.
    node.key[0], node.key[1], node.key[2] = 0, 0, node.stock // (WHOLE_SUIT * search.column_count) << 62
    for slot in range(WIDTH):
        column, place = signed(node.columns[slot]), slot
        if not node.stock:
            place = 0
            for other in range(WIDTH):
                place += node.columns[other] * 16 + other < column * 16 + slot
        if place < 9:
            node.key[place // 3] |= column << COLUMN_BITS * (place % 3)
        else:
            for word in range(3):
                node.key[word] |= (column >> 7 * word & 127) << 3 * COLUMN_BITS


@inlined
def build_node(search: SpiderSearch, parent: SpiderNode, move: int, node: SpiderNode) -> bool:
    copy(parent, node)
    if move == DEAL:
        fill_spaces(search, node)
        for slot in range(search.column_count):
            _put(search, node, slot, dealt_to(search, node, slot), 1)
        node.stock -= search.column_count
        node.spent += 1
    elif move != START:
        _shift(search, node, source_of(move), target_of(move), size_of(move))
    node.origin, node.visits = search.last + 1 if move in (DEAL, START) else signed(parent.origin), 0
    _set_key(search, node)
    return node.cards == 0
