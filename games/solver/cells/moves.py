"""The states of the games with cells, and the moves between them.

A card put in a cell may as well wait until something needs it gone. So no move merely fills a cell: each digs
some cards out of one column into the cells, in order to play, or to play onto, what lay beneath.
"""

from typing import Annotated

from ..search.cardsets import (
    ALL,
    dispensable,
    next_home,
    unwanted,
)
from ..search.compiling import compiled, count, inlined, lowest, signed
from ..search.loop import (
    MAX_STATES,
    START,
    Node,
    Search,
    list_move,
)
from ..search.structs import U8, U16, U32
from .columns import EMPTY, Columns, Totals, fitting, with_run, without
from .packing import (
    CARRIED,
    CELL,
    CELL_CARD,
    DUG,
    FOUNDATION,
    NOWHERE,
    TARGET,
    UNCOVERED,
    carried_of,
    cell_card_of,
    dug_of,
    source_of,
    target_of,
    uncovered_of,
)
from .weights import CellWeights

MOST_COLUMNS, MOST_CELLS = 10, 10
HOME_KEY = 2
NO_CARD = 64  # what `lowest` makes of an empty set


class CellNode(Node):
    """The key is the digits of the cards in the columns, in two words, then the set of cards at home."""

    cells: int
    columns: Annotated[list[U16], MOST_COLUMNS]


class Place:
    """Where a card lies, as the start of a move: its slot, the cards to dig out, and the column then left."""

    alone: U32
    with_run: U32


class CellSearch(Search):
    weights: CellWeights
    nodes: Annotated[list[CellNode], MAX_STATES]
    column_count: int
    cell_count: int
    space_takes: int
    heights: Annotated[list[U8], MOST_COLUMNS]
    layout: Annotated[list[U8], 52]  # the starting columns, one after another
    places: Annotated[list[Place], NO_CARD + 1]
    within: Annotated[list[int], MOST_CELLS + 1]  # the cards that have at most so many on them
    scratch: CellNode
    columns: Columns


@inlined
def safe_cards(search: CellSearch, home: int) -> int:
    """The cards that go home at once. A short line may count only on the table's own autoplay."""
    if search.columns.by_suit:
        return next_home(home)
    return next_home(home) & (unwanted(home) | (0 if search.weights.layered else dispensable(home)))


@compiled
def build_node(search: CellSearch, parent: CellNode, move: int, node: CellNode) -> bool:
    columns = search.columns.all
    for slot in range(MOST_COLUMNS):
        node.columns[slot] = parent.columns[slot]
    cells, home, node.spent = parent.cells, parent.key[HOME_KEY], parent.spent
    if move != START:
        source, target, dug, carried = source_of(move), target_of(move), dug_of(move), carried_of(move)
        if source == CELL:
            dug, run = 0, 1 << cell_card_of(move)
            cells ^= run
        else:
            uncovered = without(search.columns, signed(node.columns[source]), dug)
            cells |= columns[node.columns[source]].cards ^ columns[uncovered].cards
            node.columns[source] = without(search.columns, uncovered, carried)
            run = columns[uncovered].cards ^ columns[node.columns[source]].cards
        if target < CELL:
            node.columns[target] = with_run(search.columns, search.weights, signed(node.columns[target]), run)
        elif target == FOUNDATION:
            home |= run
        node.spent += dug + (target < CELL) + (target == FOUNDATION and search.weights.layered)
    while True:
        safe, tops, low_key, high_key = safe_cards(search, home), 0, 0, 0
        for slot in range(MOST_COLUMNS):
            column = columns[node.columns[slot]]
            node.columns[slot] = column.below if column.top & safe else node.columns[slot]
            tops, low_key, high_key = tops | column.top, low_key + column.low_key, high_key + column.high_key
        if not (tops | cells) & safe:
            break
        home |= (tops | cells) & safe
        cells &= ~safe
    node.key[0], node.key[1], node.key[HOME_KEY], node.cells = low_key, high_key, home, cells
    return home == ALL


@inlined
def _locate(search: CellSearch, node: CellNode, free: int, safe: int) -> None:
    """Fill in `within`, and the places of the cards in reach. Digging stops at a card that would go home."""
    columns = search.columns.all
    for depth in range(free + 1):
        search.within[depth] = 0
    for slot in range(search.column_count):
        number, above, reached = signed(node.columns[slot]), 0, 0
        run_end = slot | number << UNCOVERED
        search.places[lowest(columns[number].head)].with_run = run_end
        for depth in range(free + 1):
            column, here = columns[number], slot | depth << DUG | number << UNCOVERED
            run_end = run_end if column.takes & above else here
            place = search.places[lowest(column.top)]
            place.alone, place.with_run = here, run_end
            reached |= column.top
            search.within[depth] |= reached
            above, number = column.top, EMPTY if column.top & safe else signed(column.below)


@inlined
def _list_onto(search: CellSearch, listed: int, move: int, holders: int) -> int:
    while holders:
        listed = list_move(
            search, listed, move | source_of(search.places[lowest(holders)].alone) << TARGET, True
        )
        holders &= holders - 1
    return listed


@inlined
def list_moves(search: CellSearch, node: CellNode, totals: Totals, safe: int) -> int:
    """Fill `search.moves`, each with its UNCOVERED column, and say how many there are.

    Unless the search is thorough, the kinds of move that seldom help are left out.
    """
    columns, thorough, listed, space = search.columns, search.weights.thorough, 0, 0
    wanted, takes = next_home(node.key[HOME_KEY]), fitting(columns, totals.tops)
    free, spaces = search.cell_count - count(node.cells), search.column_count - count(totals.tops)
    doubling, fillers = spaces if search.space_takes == ALL else 0, search.space_takes if spaces else 0
    _locate(search, node, free, safe)
    reach = search.within[free]

    # By suit, a card in a cell may as well lie where it fits: no other can, and digging can put it back.
    if columns.by_suit and node.cells & takes and not search.weights.layered:
        card = lowest(node.cells & takes)
        return _list_onto(search, listed, CELL | card << CELL_CARD, 1 << card + 4)

    # Emptying a column.
    for slot in range(search.column_count - 1, -1, -1):
        cards = columns.all[node.columns[slot]].cards
        is_short = count(cards) <= (free if thorough else min(free, 1))
        move = slot | NOWHERE << TARGET | count(cards) << DUG
        listed = list_move(search, listed, move, is_short & (cards != 0) & (cards & safe == 0))
        space = space if cards else slot << TARGET

    # Uncovering a card, for another to lie on or for it to go home by itself.
    cards = (
        (fitting(columns, (node.cells | (reach if thorough else totals.heads)) << 8) | safe)
        & reach
        & ~totals.tops
    )
    while cards:
        place = signed(search.places[lowest(cards)].alone)
        whole, left = columns.all[node.columns[source_of(place)]].cards, columns.all[uncovered_of(place)]
        comers = search.within[free - dug_of(place)] if thorough else totals.heads
        comers = node.cells | comers & ~whole | whole ^ left.cards
        has_run = search.places[lowest(cards)].with_run != place
        is_useful = (count(left.takes & comers) > has_run) | (left.top & safe != 0)
        listed = list_move(search, listed, place | NOWHERE << TARGET, is_useful)
        cards &= cards - 1

    # From a column to its foundation.
    cards = wanted & reach & ~safe
    while cards:
        listed = list_move(
            search, listed, search.places[lowest(cards)].alone | FOUNDATION << TARGET | 1 << CARRIED, True
        )
        cards &= cards - 1

    # From column to column. A card takes its run along, which is never worse than leaving that in the cells.
    to_space = fillers & (reach | totals.heads if thorough else totals.heads)
    cards = (takes & (reach | totals.heads) | to_space) & ~safe
    while cards:
        bit, place = cards & -cards, signed(search.places[lowest(cards)].with_run)
        left, limit = columns.all[uncovered_of(place)], (free - dug_of(place) + 1) << doubling
        run = left.run & (2 * bit - 1)
        move, fits = place | count(run) << CARRIED, count(run) <= limit >> (doubling > 0)
        listed = list_move(search, listed, move | space, (bit & to_space != 0) & fits & (run != left.cards))
        holders = fitting(columns, bit << 8) & totals.tops if count(run) <= limit else 0
        listed = _list_onto(search, listed, move, holders & ~columns.all[node.columns[source_of(place)]].top)
        cards ^= bit

    # From a cell.
    cards = node.cells & (wanted | takes | fillers)
    while cards:
        bit, move = cards & -cards, CELL | lowest(cards) << CELL_CARD
        listed = list_move(search, listed, move | FOUNDATION << TARGET, bit & wanted != 0)
        listed = list_move(search, listed, move | space, bit & fillers != 0)
        listed = _list_onto(search, listed, move, fitting(columns, bit << 8) & totals.tops)
        cards ^= bit
    return listed
