"""The cost of a state of Forty Thieves, and the compiled search."""

from ..search.cardsets import next_home
from ..search.compiling import count, entry, highest, inlined, signed
from ..search.loop import push, run_search
from .moves import DRAW, WIDTH, ThievesNode, ThievesSearch, build_node, draw_card, list_moves, make_move
from .piles import EMPTY, MOST_WASTES, and_higher, build_column

SOON = 10


@inlined
def _cost(search: ThievesSearch, node: ThievesNode) -> int:
    w, waste = search.weights, search.piles.wastes[node.waste]
    cost, spaces, tops, heads, buried = 0, search.column_count - WIDTH, 0, 0, 0
    for slot in range(WIDTH):
        column = search.piles.columns[node.columns[slot]]
        cost, spaces = cost + column.cost, spaces + (column.top == 0)
        tops, buried = tops | column.top, buried | column.cards ^ column.run
        heads |= column.run & ~(column.run >> 4)
    wanted, stock = next_home(node.first_home) | next_home(node.both_home), search.to_come[node.drawn]
    uneven, soon = count(node.first_home ^ node.both_home), 0 if w.blind else search.soon[node.drawn]
    late = (w.late_columns * cost >> 7) + 2 * w.late_spaces * min(spaces, 3) + w.late_uneven * uneven
    return (
        cost
        + waste.cost
        + (late * (node.drawn - 32) >> 5)
        - w.takes_soon * count(tops >> 4 & soon)
        - w.wanted_soon * count(wanted & soon)
        + w.holder_in_stock * count(heads << 4 & stock)
        + w.holder_in_waste * count(heads << 4 & waste.once)
        - w.holder_on_top * count(heads << 4 & tops)
        - w.varied_tops * count(tops)
        + w.waits_for_buried * count(and_higher(waste.once & buried))
        + w.move * node.spent
        + w.no_space * (spaces < 1)
        + w.one_space * (spaces < 2)
        + w.two_spaces * (spaces < 3)
        + w.uneven * uneven
        + w.wanted_buried * count(wanted & buried)
        + w.wanted_in_waste * count(wanted & waste.once)
        - w.takes_stock * count(tops >> 4 & stock)
        - w.takes_waste * count(tops >> 4 & waste.once)
        - w.takes_buried * count(tops >> 4 & buried)
    )


@inlined
def _expand(search: ThievesSearch, node: ThievesNode) -> None:
    if search.piles.wastes_used == MOST_WASTES:
        search.dropped = 1
        return
    if search.weights.blind and search.turn:
        return
    child, is_drawn_out = search.scratch, node.drawn == search.talon_size
    waste = search.piles.wastes[node.waste]
    waste.visits, waste.layer = waste.visits + 1 if waste.layer == node.drawn else 1, node.drawn
    # Otherwise a layer fills with small variations on one good state.
    crowding = search.weights.crowding * highest(signed(waste.visits))
    for index in range(list_moves(search, node)):
        move = search.moves[index]
        make_move(search, node, move, child)
        # With the stock gone, a layer ends with each card that leaves the waste, or after that goes home.
        homed = child.first_home != node.first_home or child.both_home != node.both_home
        later = (child.waste != node.waste if node.waste else homed) if is_drawn_out else move == DRAW
        cost = _cost(search, node if search.weights.blind and move == DRAW else child)
        cost += crowding if move == DRAW or child.waste == node.waste else 0
        push(search, move, cost, signed(later))


@inlined
def _begin(search: ThievesSearch) -> None:
    piles, start, dealt = search.piles, search.nodes[0], 0
    piles.columns_used = piles.wastes_used = piles.wastes[EMPTY].drawn[0] = piles.wastes[EMPTY].drawn[1] = 0
    piles.wastes[EMPTY].visits = 0
    for card in range(52):
        piles.single[card] = EMPTY
    for slot in range(WIDTH):
        column = EMPTY
        for index in range(dealt, dealt + search.heights[slot]):
            column = build_column(piles, search.weights, column, signed(search.layout[index]))
        start.columns[slot] = column
        dealt += search.heights[slot]
    for drawn in range(search.talon_size + 1):
        search.to_come[drawn] = search.soon[drawn] = 0
        for index in range(drawn, search.talon_size):
            search.to_come[drawn] |= 1 << search.talon[index]
            search.soon[drawn] |= 1 << search.talon[index] if index < drawn + SOON else 0
    in_waste, start.waste, start.drawn = start.drawn, EMPTY, 0
    for _ in range(in_waste):
        draw_card(search, start)


@entry
def advance(box: list[ThievesSearch], states: int) -> int:
    search = box[0]
    if not search.last:
        _begin(search)
    return run_search(search, states, build_node, _expand)
