"""Forty Thieves: a beam with a layer for each card drawn, tried wider and wider."""

from collections.abc import Iterator
from typing import Annotated

from games.engine import HOME, TURN, Move, Position, Rules
from games.engine.cards import DECK
from games.engine.piles import COLUMNS, WASTE
from games.engine.rules import Build

from . import weights
from .cardsets import ALL, next_home, set_of
from .compiling import U8, U16, U32, compiled, count, entry, highest, inlined
from .family import Attempt, Family, beams
from .lines import Line
from .tables import MAX_STATES, START, Node, Search, drive, note, offer
from .thieves_piles import (
    COLUMN_BITS,
    EMPTY,
    MOST_CARDS,
    MOST_WASTES,
    Piles,
    build_column,
    build_waste,
    with_card,
)
from .weights import ThievesWeights

WIDTH = 10
# A move is how many cards, then their source and their target: the slot of a column, or one of these.
FROM_WASTE, FOUNDATION = 14, 15
DRAW = 0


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
    scratch: ThievesNode
    piles: Piles


@inlined
def _draw(search: ThievesSearch, node: ThievesNode) -> None:
    waste, card = search.piles.wastes[node.waste], search.talon[node.drawn] + 0
    node.drawn += 1
    latest = node.drawn & 1
    if waste.drawn[latest] != node.drawn:
        stock = search.to_come[node.drawn]
        waste.above[latest] = build_waste(search.piles, search.weights, node.waste + 0, card, stock)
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
def _play(search: ThievesSearch, parent: ThievesNode, move: int, node: ThievesNode) -> None:
    """Make a move, and then exactly the moves of the engine's autoplay."""
    piles, size, source, target = search.piles, move & 15, move >> 4 & 15, move >> 8 & 15
    for slot in range(WIDTH):
        node.columns[slot] = parent.columns[slot]
    node.first_home, node.both_home = parent.first_home, parent.both_home
    node.waste, node.drawn, node.spent = parent.waste, parent.drawn, parent.spent
    if move == DRAW:
        _draw(search, node)
    elif move != START and target == FOUNDATION:
        _send_home(node, _lift(piles, node, source))
    elif move != START:
        run = 0
        for _ in range(size):
            run |= _lift(piles, node, source)
        while run:
            node.columns[target] = with_card(piles, search.weights, node.columns[target] + 0, highest(run))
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
def _enter(search: ThievesSearch, parent: ThievesNode, move: int, node: ThievesNode) -> bool:
    _play(search, parent, move, node)
    # The columns in sorted order, five to a word. The cards at home are those that are nowhere else.
    low = high = 0
    for slot in range(WIDTH):
        column, place = node.columns[slot] + 0, 0
        for other in range(WIDTH):
            place += node.columns[other] * 16 + other < column * 16 + slot
        low |= column << COLUMN_BITS * place if place < 5 else 0
        high |= column << COLUMN_BITS * (place - 5) if place >= 5 else 0
    node.key[0], node.key[1], node.key[2] = low, high, node.waste * 256 + node.drawn
    return node.both_home == ALL


@inlined
def _cost(search: ThievesSearch, node: ThievesNode) -> int:
    w, waste = search.weights, search.piles.wastes[node.waste]
    cost, spaces, tops, buried = waste.cost, search.column_count - WIDTH, 0, 0
    for slot in range(WIDTH):
        column = search.piles.columns[node.columns[slot]]
        cost, spaces = cost + column.cost, spaces + (column.top == 0)
        tops, buried = tops | column.top, buried | column.cards ^ column.run
    wanted, stock = next_home(node.first_home) | next_home(node.both_home), search.to_come[node.drawn]
    return (
        cost
        + w.move * node.spent
        + w.no_space * (spaces < 1)
        + w.one_space * (spaces < 2)
        + w.two_spaces * (spaces < 3)
        + w.uneven * count(node.first_home ^ node.both_home)
        + w.wanted_buried * count(wanted & buried)
        + w.wanted_in_waste * count(wanted & waste.once)
        - w.takes_stock * count(tops >> 4 & stock)
        - w.takes_waste * count(tops >> 4 & waste.once)
        - w.takes_buried * count(tops >> 4 & buried)
    )


@inlined
def _list_moves(search: ThievesSearch, node: ThievesNode) -> int:
    """Fill `search.moves`, and say how many there are. They include every move of a single card."""
    columns, listed = search.piles.columns, 0
    wanted, spaces, space, takes = next_home(node.first_home) | next_home(node.both_home), 0, 0, 0
    for slot in range(search.column_count):
        takes |= columns[node.columns[slot]].top >> 4
        if not node.columns[slot]:
            spaces, space = spaces + 1, space if spaces else slot
    listed = note(search, listed, DRAW, node.drawn < search.talon_size)
    for index in range(WIDTH + 1):
        if index < WIDTH:
            column = columns[node.columns[index]]
            source, run, is_alone = index << 4, column.run, column.below == EMPTY
        else:
            source, run, is_alone = FROM_WASTE << 4, search.piles.wastes[node.waste].top, False
        listed = note(search, listed, 1 | source | FOUNDATION << 8, run & -run & wanted != 0)
        if spaces and run:
            listed = note(search, listed, 1 | source | space << 8, not is_alone)
            listed = note(search, listed, count(run) | source | space << 8, 1 < count(run) <= 1 << spaces - 1)
        if run & takes:
            for target in range(WIDTH):
                card = run & columns[node.columns[target]].top >> 4
                size = count(run & (2 * card - 1))
                listed = note(search, listed, size | source | target << 8, card != 0 and size <= 1 << spaces)
    return listed


@inlined
def _expand(search: ThievesSearch, node: ThievesNode) -> None:
    if search.piles.wastes_used == MOST_WASTES:
        search.dropped = 1
        return
    child, is_drawn_out = search.scratch, node.drawn == search.talon_size
    waste = search.piles.wastes[node.waste]
    waste.visits, waste.layer = waste.visits + 1 if waste.layer == node.drawn else 1, node.drawn
    # Otherwise a layer fills with small variations on one good state.
    crowding = search.weights.crowding * highest(waste.visits + 0)
    for index in range(_list_moves(search, node)):
        move = search.moves[index]
        _play(search, node, move, child)
        # With the stock gone, a layer ends with each card that leaves the waste, or after that goes home.
        homed = child.first_home != node.first_home or child.both_home != node.both_home
        later = (child.waste != node.waste if node.waste else homed) if is_drawn_out else move == DRAW
        cost = _cost(search, child) + (crowding if move == DRAW or child.waste == node.waste else 0)
        offer(search, move, cost, later + 0)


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
            column = build_column(piles, search.weights, column, search.layout[index] + 0)
        start.columns[slot] = column
        dealt += search.heights[slot]
    in_waste, start.waste, start.drawn = start.drawn, EMPTY, 0
    for _ in range(in_waste):
        _draw(search, start)


@entry
def _advance(box: list[ThievesSearch], states: int) -> int:
    search = box[0]
    if not search.last:
        _begin(search)
    return drive(search, states, _enter, _expand)


class Thieves(Family[ThievesSearch]):
    struct = ThievesSearch
    budget = 3_000_000
    short_budget = 300_000

    def represents(self, rules: Rules) -> bool:
        plain = rules.build is Build.SUIT and not rules.kings_only and not rules.cells
        return plain and len(rules.depths) <= WIDTH and (rules.decks, rules.draw, rules.passes) == (2, 1, 1)

    def load(self, search: ThievesSearch, position: Position) -> None:
        layout = [card for column in position.columns for card in column]
        talon, start = position.waste + position.stock, search.nodes[0]
        search.layout[: len(layout)] = layout
        search.column_count = len(position.columns)
        search.heights[:] = [*map(len, position.columns), *[0] * WIDTH][:WIDTH]
        search.talon[: len(talon)] = talon
        search.talon_size, start.drawn = len(talon), len(position.waste)
        search.to_come[: len(talon) + 1] = [set_of(set(talon[drawn:])) for drawn in range(len(talon) + 1)]
        start.first_home, start.both_home = (
            set_of(card for card in DECK if card.rank <= pick(position.foundations[card.suit :: 4]))
            for pick in (max, min)
        )

    def advance(self, search: ThievesSearch, states: int) -> int:
        return _advance(search, states)

    def attempts(self, rules: Rules) -> Iterator[Attempt]:
        # A change of weights wins more deals than the same again, twice as wide.
        for step in range(19):
            chosen = weights.THIEVES_OTHER if step % 2 else weights.THIEVES
            yield Attempt(
                weights.shaken(chosen, step) if step % 4 > 1 else chosen, width=round(100 * 1.42**step)
            )
        yield Attempt(weights.THIEVES)

    def short_attempts(self, rules: Rules, budget: int) -> Iterator[Attempt]:
        return beams(weights.THIEVES._replace(move=2 * weights.THIEVES.move), budget, layers=70)

    def follow(self, line: Line, node: ThievesNode) -> None:
        size, source, target = node.move & 15, node.move >> 4 & 15, node.move >> 8 & 15
        if node.move == DRAW:
            line.play(TURN)
        elif node.move != START:
            pile = WASTE if source == FROM_WASTE else COLUMNS[source]
            line.play(Move(pile, HOME if target == FOUNDATION else COLUMNS[target], size))
        line.settle()


FAMILY = Thieves()
