"""The cost of a state of a game with cells, and the compiled search."""

from ..search.cardsets import next_home, unwanted
from ..search.compiling import compiled, count, entry, inlined, signed
from ..search.loop import EXHAUSTED, GAVE_UP, push, run_search
from .columns import EMPTY, Totals, build, fitting, with_column, with_run, without
from .moves import HOME_KEY, MOST_COLUMNS, CellNode, CellSearch, build_node, list_moves, safe_cards
from .packing import (
    CELL,
    FOUNDATION,
    MOVE_MASK,
    carried_of,
    cell_card_of,
    dug_of,
    source_of,
    target_of,
    uncovered_of,
)


@inlined
def _totals(search: CellSearch, node: CellNode) -> Totals:
    totals = Totals(0, 0, 0, 0, 0, 0)
    for slot in range(MOST_COLUMNS):
        totals = with_column(totals, search.columns.all[node.columns[slot]], 1)
    return totals


@inlined
def _depth(totals: Totals, cards: int) -> int:
    return count(totals.depth0 & cards) + 2 * count(totals.depth1 & cards) + 4 * count(totals.depth2 & cards)


@inlined
def _cost(search: CellSearch, totals: Totals, cells: int, home: int) -> int:
    w, wanted, takes = search.weights, next_home(home), fitting(search.columns, totals.tops)
    return (
        totals.cost
        + w.cell * count(cells)
        + w.no_cell * (count(cells) == search.cell_count)
        + w.no_space * (count(totals.tops) == search.column_count)
        + w.next_depth * _depth(totals, wanted)
        + w.safe_depth * _depth(totals, wanted & unwanted(home))
        + w.second_depth * _depth(totals, wanted << 4)
        - w.ready * count(wanted & (totals.tops | cells))
        - w.shallow_fits * count(takes & ~(totals.depth1 | totals.depth2 | totals.tops | home | cells))
        - w.cell_fits * count(cells & takes)
        - w.run_fits * count(totals.heads & takes)
    )


@inlined
def _expand(search: CellSearch, node: CellNode) -> None:
    columns, w, before = search.columns.all, search.weights, _totals(search, node)
    safe = safe_cards(search, node.key[HOME_KEY])
    for index in range(list_moves(search, node, before, safe)):
        move, uncovered = search.moves[index] & MOVE_MASK, uncovered_of(search.moves[index])
        source, target, dug = source_of(move), target_of(move), dug_of(move)
        # Unless a card goes home, the state is weighed without being built.
        if source == CELL:
            dug, run, totals = 0, 1 << cell_card_of(move), before
            cells = node.cells ^ run
        else:
            whole, left = columns[node.columns[source]], without(search.columns, uncovered, carried_of(move))
            cells = node.cells | whole.cards ^ columns[uncovered].cards
            run = columns[uncovered].cards ^ columns[left].cards
            totals = with_column(with_column(before, whole, -1), columns[left], 1)
        if target < CELL:
            grown = with_run(search.columns, w, signed(node.columns[target]), run)
            totals = with_column(with_column(totals, columns[node.columns[target]], -1), columns[grown], 1)
        home, spent = node.key[HOME_KEY], node.spent + dug + (target < CELL)
        if (target == FOUNDATION) | (totals.tops & safe != 0):
            child = search.scratch
            build_node(search, node, move, child)
            totals, cells = _totals(search, child), child.cells
            home, spent = child.key[HOME_KEY], signed(child.spent)
        push(search, move, _cost(search, totals, cells, home) + w.move * spent, w.layered)


@inlined
def _begin(search: CellSearch) -> None:
    """Build the starting columns for these weights."""
    w, columns, dealt = search.weights, search.columns, 0
    columns.used = 0
    for card in range(52):
        columns.single[card] = EMPTY
    for slot in range(MOST_COLUMNS):
        column = EMPTY
        for index in range(dealt, dealt + search.heights[slot]):
            column = build(columns, w, column, signed(search.layout[index]))
        search.nodes[0].columns[slot] = column
        dealt += search.heights[slot]


@compiled
def search_on(search: CellSearch, states: int) -> int:
    if not search.last:
        _begin(search)
    outcome = run_search(search, states, build_node, _expand)
    return GAVE_UP if outcome == EXHAUSTED and not search.weights.thorough else outcome


@entry
def advance(box: list[CellSearch], states: int) -> int:
    return search_on(box[0], states)
