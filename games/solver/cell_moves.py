"""The states of the games with cells, and the moves between them.

A card put in a cell may as well wait until something needs it gone. So no move merely fills a cell: each digs
some cards out of one column into the cells, in order to play, or to play onto, what lay beneath.
"""

from typing import Annotated

from .cardsets import ALL, dispensable, next_home, unwanted
from .cell_columns import EMPTY, Columns, Tally, fitting, with_run, without
from .compiling import U8, U16, U32, compiled, count, inlined, lowest
from .tables import MAX_STATES, START, Node, Search, note
from .weights import CellWeights

MOST_COLUMNS, MOST_CELLS = 10, 10
# A move is four numbers of four bits: source, target, cards dug out, and cards then carried to the target.
# Source and target are the slot of a column or one of these. From a cell, the last two are the card instead.
CELL, NOWHERE, FOUNDATION = 13, 14, 15
HOME_KEY = 2
NO_CARD = 64  # what `lowest` makes of an empty set


class CellNode(Node):
    """The key is the digits of the cards in the columns, in two words, then the set of cards at home."""

    cells: int
    columns: Annotated[list[U16], MOST_COLUMNS]


class Spot:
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
    spots: Annotated[list[Spot], NO_CARD + 1]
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
def enter(search: CellSearch, parent: CellNode, move: int, node: CellNode) -> bool:
    columns = search.columns.all
    for slot in range(MOST_COLUMNS):
        node.columns[slot] = parent.columns[slot]
    cells, home, node.spent = parent.cells, parent.key[HOME_KEY], parent.spent
    if move != START:
        source, target, dug, carried = move & 15, move >> 4 & 15, move >> 8 & 15, move >> 12
        if source == CELL:
            dug, run = 0, 1 << (move >> 8)
            cells ^= run
        else:
            uncovered = without(search.columns, node.columns[source] + 0, dug)
            cells |= columns[node.columns[source]].cards ^ columns[uncovered].cards
            node.columns[source] = without(search.columns, uncovered, carried)
            run = columns[uncovered].cards ^ columns[node.columns[source]].cards
        if target < CELL:
            node.columns[target] = with_run(search.columns, search.weights, node.columns[target] + 0, run)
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
    """Fill in `within`, and the spots of the cards in reach. Digging stops at a card that would go home."""
    columns = search.columns.all
    for depth in range(free + 1):
        search.within[depth] = 0
    for slot in range(search.column_count):
        number, above, reached = node.columns[slot] + 0, 0, 0
        run_end = slot | number << 16
        search.spots[lowest(columns[number].head)].with_run = run_end
        for depth in range(free + 1):
            column, here = columns[number], slot | depth << 8 | number << 16
            run_end = run_end if column.takes & above else here
            spot = search.spots[lowest(column.top)]
            spot.alone, spot.with_run = here, run_end
            reached |= column.top
            search.within[depth] |= reached
            above, number = column.top, EMPTY if column.top & safe else column.below + 0


@inlined
def _note_onto(search: CellSearch, listed: int, move: int, holders: int) -> int:
    while holders:
        listed = note(search, listed, move | (search.spots[lowest(holders)].alone & 15) << 4, True)
        holders &= holders - 1
    return listed


@inlined
def list_moves(search: CellSearch, node: CellNode, tally: Tally, safe: int) -> int:
    """Fill `search.moves`, each above the column that its digging leaves, and say how many there are.

    Unless the search is thorough, the kinds of move that seldom help are left out.
    """
    columns, thorough, listed, space = search.columns, search.weights.thorough, 0, 0
    wanted, takes = next_home(node.key[HOME_KEY]), fitting(columns, tally.tops)
    free, spaces = search.cell_count - count(node.cells), search.column_count - count(tally.tops)
    doubling, fillers = spaces if search.space_takes == ALL else 0, search.space_takes if spaces else 0
    _locate(search, node, free, safe)
    reach = search.within[free]

    # By suit, a card in a cell may as well lie where it fits: no other can, and digging can put it back.
    if columns.by_suit and node.cells & takes and not search.weights.layered:
        card = lowest(node.cells & takes)
        return _note_onto(search, listed, CELL | card << 8, 1 << card + 4)

    # Emptying a column.
    for slot in range(search.column_count - 1, -1, -1):
        cards = columns.all[node.columns[slot]].cards
        is_short = count(cards) <= (free if thorough else min(free, 1))
        move = slot | NOWHERE << 4 | count(cards) << 8
        listed = note(search, listed, move, is_short & (cards != 0) & (cards & safe == 0))
        space = space if cards else slot << 4

    # Uncovering a card, for another to lie on or for it to go home by itself.
    cards = (
        (fitting(columns, (node.cells | (reach if thorough else tally.heads)) << 8) | safe)
        & reach
        & ~tally.tops
    )
    while cards:
        spot = search.spots[lowest(cards)].alone + 0
        whole, left = columns.all[node.columns[spot & 15]].cards, columns.all[spot >> 16]
        comers = search.within[free - (spot >> 8 & 15)] if thorough else tally.heads
        comers = node.cells | comers & ~whole | whole ^ left.cards
        has_run = search.spots[lowest(cards)].with_run != spot
        is_useful = (count(left.takes & comers) > has_run) | (left.top & safe != 0)
        listed = note(search, listed, spot | NOWHERE << 4, is_useful)
        cards &= cards - 1

    # From a column to its foundation.
    cards = wanted & reach & ~safe
    while cards:
        listed = note(search, listed, search.spots[lowest(cards)].alone | FOUNDATION << 4 | 1 << 12, True)
        cards &= cards - 1

    # From column to column. A card takes its run along, which is never worse than leaving that in the cells.
    to_space = fillers & (reach | tally.heads if thorough else tally.heads)
    cards = (takes & (reach | tally.heads) | to_space) & ~safe
    while cards:
        bit, spot = cards & -cards, search.spots[lowest(cards)].with_run + 0
        left, limit = columns.all[spot >> 16], (free - (spot >> 8 & 15) + 1) << doubling
        run = left.run & (2 * bit - 1)
        move, fits = spot | count(run) << 12, count(run) <= limit >> (doubling > 0)
        listed = note(search, listed, move | space, (bit & to_space != 0) & fits & (run != left.cards))
        holders = fitting(columns, bit << 8) & tally.tops if count(run) <= limit else 0
        listed = _note_onto(search, listed, move, holders & ~columns.all[node.columns[spot & 15]].top)
        cards ^= bit

    # From a cell.
    cards = node.cells & (wanted | takes | fillers)
    while cards:
        bit, move = cards & -cards, CELL | lowest(cards) << 8
        listed = note(search, listed, move | FOUNDATION << 4, bit & wanted != 0)
        listed = note(search, listed, move | space, bit & fillers != 0)
        listed = _note_onto(search, listed, move, fitting(columns, bit << 8) & tally.tops)
        cards ^= bit
    return listed
