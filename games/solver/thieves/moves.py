"""The states of Forty Thieves, and the moves between them."""

from typing import Annotated

from ..search.cardsets import ALL, next_home
from ..search.compiling import compiled, count, highest, inlined, portable, signed
from ..search.loop import MAX_STATES, START, Node, Search, list_move
from ..search.structs import U8, U16, U32
from .piles import COLUMN_BITS, EMPTY, MOST_CARDS, Piles, build_waste, with_card
from .weights import ThievesWeights

WIDTH = 10
# A move has three fields of four bits. Where each starts:
SIZE, SOURCE, TARGET = 0, 4, 8
# A source or target is the slot of a column, or one of these.
FROM_WASTE, FOUNDATION = 14, 15
DRAW = 0


@portable
def size_of(move: int) -> int:
    return move >> SIZE & 15


@portable
def source_of(move: int) -> int:
    return move >> SOURCE & 15


@portable
def target_of(move: int) -> int:
    return move >> TARGET & 15


class ThievesNode(Node):
    first_home: int  # the cards of which a copy is at home
    both_home: int
    waste: U32
    columns: Annotated[list[U16], WIDTH]
    drawn: U8  # counting the starting waste


class ThievesSearch(Search):
    weights: ThievesWeights
    nodes: Annotated[list[ThievesNode], MAX_STATES]
    column_count: int
    heights: Annotated[list[U8], WIDTH]
    layout: Annotated[list[U8], MOST_CARDS]  # the starting columns, one after another
    talon: Annotated[list[U8], MOST_CARDS]  # the starting waste, then the stock
    talon_size: int
    to_come: Annotated[list[int], MOST_CARDS + 1]  # the set of cards in the stock, by how many are drawn
    soon: Annotated[list[int], MOST_CARDS + 1]  # the same, for the next few
    scratch: ThievesNode
    piles: Piles


@inlined
def draw_card(search: ThievesSearch, node: ThievesNode) -> None:
    waste, card = search.piles.wastes[node.waste], signed(search.talon[node.drawn])
    node.drawn += 1
    latest = node.drawn & 1
    if waste.drawn[latest] != node.drawn:
        stock = search.to_come[node.drawn]
        waste.above[latest] = build_waste(search.piles, search.weights, signed(node.waste), card, stock)
        waste.drawn[latest] = node.drawn
    node.waste = waste.above[latest]


@inlined
def _lift(piles: Piles, node: ThievesNode, source: int) -> int:
    """Take the top card off a pile, and return it as a set."""
    if source == FROM_WASTE:
        waste = piles.wastes[node.waste]
        node.waste = waste.below
        return waste.top
    column = piles.columns[node.columns[source]]
    node.columns[source] = column.below
    return column.top


@inlined
def _send_home(node: ThievesNode, bit: int) -> None:
    node.both_home |= node.first_home & bit
    node.first_home |= bit


@compiled
def make_move(search: ThievesSearch, parent: ThievesNode, move: int, node: ThievesNode) -> None:
    """Make a move, and then exactly the moves of the engine's autoplay."""
    piles, size, source, target = search.piles, size_of(move), source_of(move), target_of(move)
    for slot in range(WIDTH):
        node.columns[slot] = parent.columns[slot]
    node.first_home, node.both_home = parent.first_home, parent.both_home
    node.waste, node.drawn, node.spent = parent.waste, parent.drawn, parent.spent
    if move == DRAW:
        draw_card(search, node)
    elif move != START and target == FOUNDATION:
        _send_home(node, _lift(piles, node, source))
    elif move != START:
        run = 0
        for _ in range(size):
            run |= _lift(piles, node, source)
        while run:
            node.columns[target] = with_card(
                piles, search.weights, signed(node.columns[target]), highest(run)
            )
            run ^= 1 << highest(run)
        node.spent += 1
    while True:
        safe, found = next_home(node.both_home), -1
        for slot in range(WIDTH):
            found = slot if piles.columns[node.columns[slot]].top & safe else found
        found = FROM_WASTE if piles.wastes[node.waste].top & safe else found
        if found < 0:
            return
        _send_home(node, _lift(piles, node, found))


@inlined
def build_node(search: ThievesSearch, parent: ThievesNode, move: int, node: ThievesNode) -> bool:
    make_move(search, parent, move, node)
    # The columns in sorted order, five to a word. The cards at home are those that are nowhere else.
    low = high = 0
    for slot in range(WIDTH):
        column, place = signed(node.columns[slot]), 0
        for other in range(WIDTH):
            place += node.columns[other] * 16 + other < column * 16 + slot
        low |= column << COLUMN_BITS * place if place < 5 else 0
        high |= column << COLUMN_BITS * (place - 5) if place >= 5 else 0
    node.key[0], node.key[1], node.key[2] = low, high, node.waste * 256 + node.drawn
    return node.both_home == ALL


@inlined
def list_moves(search: ThievesSearch, node: ThievesNode) -> int:
    """Fill `search.moves`, and say how many there are. They include every move of a single card."""
    columns, listed = search.piles.columns, 0
    wanted, spaces, space, takes = next_home(node.first_home) | next_home(node.both_home), 0, 0, 0
    for slot in range(search.column_count):
        takes |= columns[node.columns[slot]].top >> 4
        if not node.columns[slot]:
            spaces, space = spaces + 1, space if spaces else slot
    listed = list_move(search, listed, DRAW, node.drawn < search.talon_size)
    for index in range(WIDTH + 1):
        if index < WIDTH:
            column = columns[node.columns[index]]
            source, run, is_alone = index << SOURCE, column.run, column.below == EMPTY
        else:
            source, run, is_alone = FROM_WASTE << SOURCE, search.piles.wastes[node.waste].top, False
        listed = list_move(search, listed, 1 | source | FOUNDATION << TARGET, run & -run & wanted != 0)
        if spaces and run:
            listed = list_move(search, listed, 1 | source | space << TARGET, not is_alone)
            listed = list_move(
                search, listed, count(run) | source | space << TARGET, 1 < count(run) <= 1 << spaces - 1
            )
        if run & takes:
            for target in range(WIDTH):
                card = run & columns[node.columns[target]].top >> 4
                size = count(run & (2 * card - 1))
                listed = list_move(
                    search, listed, size | source | target << TARGET, card != 0 and size <= 1 << spaces
                )
    return listed
