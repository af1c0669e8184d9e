"""The moves from a state of Spider with their costs, and the compiled search."""

from ..search.cardsets import CLUBS
from ..search.compiling import compiled, count, entry, highest, inlined, lowest, signed
from ..search.loop import push, run_search
from .columns import (
    CHAINS,
    EMPTY,
    MOST_COLUMNS,
    WHOLE_SUIT,
    column_of,
    cost_of,
    cost_with,
    joins,
    with_piece,
)
from .moves import (
    DEAL,
    SOURCE,
    TARGET,
    WIDTH,
    SpiderNode,
    SpiderSearch,
    build_node,
    copy,
    cost_after_deal,
    dealt_to,
    fill_spaces,
)

NO_CARD = 255
START_COST = 14_000
# More than one state and its deal can build.
SPARE_COLUMNS = 1000


@inlined
def _lack_of_space(search: SpiderSearch, spaces: int) -> int:
    return search.weights.no_space * (spaces < 1) + search.weights.one_space * (spaces < 2)


@inlined
def _standing(search: SpiderSearch, node: SpiderNode) -> int:
    """The part of a state's cost that is not in its columns."""
    w = search.weights
    return search.offset + w.move * node.spent + w.finished * (node.cards // WHOLE_SUIT)


@inlined
def _ranks(cards: int) -> int:
    return (cards | cards >> 1 | cards >> 2 | cards >> 3) & CLUBS


@compiled
def _push_deal(search: SpiderSearch, node: SpiderNode, crowding: int) -> None:
    w, filled = search.weights, search.scratch
    copy(node, filled)
    if not fill_spaces(search, filled):
        return
    cost, tops, movers = _standing(search, filled) + _lack_of_space(search, 0) - w.dealt, 0, 0
    for slot in range(search.column_count):
        column, card = search.columns.built[filled.columns[slot]], dealt_to(search, filled, slot)
        cost += cost_after_deal(search, filled, slot, signed(filled.columns[slot]))
        tops |= 1 << card
        movers |= 1 << (signed(column.high) if joins(column, card) else card)
    if not w.blind:
        cost -= w.fits * count(_ranks(tops >> 4) & _ranks(movers)) + w.fits_suit * count(tops >> 4 & movers)
    push(search, DEAL, cost + w.crowded_deal * crowding, 1)


@compiled
def _push_moves(search: SpiderSearch, node: SpiderNode, cost: int, spaces: int, tops: int) -> None:
    """`spaces` is a set of slots, and `tops` has a set of four suits for each rank on top of a column."""
    w, columns = search.weights, search.columns
    # With no row to come, one space is as good as another.
    open_spaces = spaces if node.stock else spaces & -spaces
    for source in range(search.column_count):
        column = columns.built[node.columns[source]]
        base = columns.built[column.base]
        for size in range(1, column.length + 1):
            high, is_whole = column.low + 4 * (size - 1), size == column.length
            tries_all = is_whole or w.thorough != 0
            targets = open_spaces if tries_all and (w.thorough or column.base) else 0
            if tops >> 4 >> high & 1 or (tries_all and tops >> (high & ~3) & 0xF0):
                for slot in range(WIDTH):
                    targets |= (columns.built[node.columns[slot]].low >> 2 == (high >> 2) + 1) << slot
            if not targets:
                continue
            left, hidden = column.length - size, signed(column.hidden)
            lifted = cost - column.cost
            lifted += base.cost if is_whole else cost_of(w, base, signed(column.high), left, hidden)
            while targets:
                target = lowest(targets)
                targets &= targets - 1
                onto = columns.built[node.columns[target]]
                if not (tries_all or (joins(onto, high) and onto.length > left)):
                    continue
                finishes = joins(onto, high) and onto.length + size == WHOLE_SUIT
                room = count(spaces) + (is_whole and not column.base) - (not onto.length)
                room += finishes and not onto.base
                after = lifted - onto.cost + cost_with(columns, w, onto, high, size)
                later = finishes and not node.stock
                if w.blind:
                    later |= is_whole and column.hidden > base.hidden
                    later |= finishes and onto.hidden > columns.built[onto.base].hidden
                move = size | source << SOURCE | target << TARGET
                push(search, move, after + _lack_of_space(search, room), signed(later))


@inlined
def _expand(search: SpiderSearch, node: SpiderNode) -> None:
    w = search.weights
    search.dropped |= not w.thorough
    if search.columns.used > MOST_COLUMNS - SPARE_COLUMNS:
        search.dropped = 1
        return
    if w.blind and search.turn:
        return
    origin = search.nodes[node.origin]
    origin.visits += 1
    # Otherwise a layer fills with small variations on one good state.
    crowding = highest(signed(origin.visits))
    cost, spaces, tops = _standing(search, node) + w.move + w.crowding * crowding, 0, 0
    for slot in range(search.column_count):
        column = search.columns.built[node.columns[slot]]
        cost += column.cost
        spaces |= (not column.length) << slot
        tops |= 1 << column.low if column.length else 0
    _push_moves(search, node, cost, spaces, tops)
    if node.stock:
        _push_deal(search, node, crowding)


@compiled
def _begin(search: SpiderSearch) -> None:
    w, columns, start, dealt = search.weights, search.columns, search.nodes[0], 0
    columns.used, columns.built[EMPTY].low, search.offset = 0, NO_CARD, 0
    for chain in range(CHAINS):
        columns.chains[chain] = 0
    cost = _standing(search, start)
    for slot in range(WIDTH):
        column = EMPTY
        for height in range(search.heights[slot]):
            card = signed(search.layout[dealt + height])
            if height <= search.face_down[slot]:
                column = column_of(columns, w, column, card, 1, height)
            else:
                column = with_piece(columns, w, column, card, 1)
        start.columns[slot] = column
        cost += columns.built[column].cost
        dealt += search.heights[slot]
    search.offset = START_COST - cost


@entry
def advance(box: list[SpiderSearch], states: int) -> int:
    search = box[0]
    if not search.last:
        _begin(search)
    return run_search(search, states, build_node, _expand)
