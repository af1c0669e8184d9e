"""FreeCell, Baker's Game and Eight Off: a few short best-first searches, then one to the end."""

from collections.abc import Iterator
from typing import Annotated

from games.engine import HOME, Kind, Move, Position, Rules
from games.engine.cards import DECK
from games.engine.piles import COLUMNS
from games.engine.rules import Build

from . import weights
from .cardsets import ALL, KINGS, at_home, dispensable, next_home, set_of, unwanted
from .cell_columns import EMPTY, Columns, Tally, build, fitting, tallied, with_run, without
from .compiling import U8, U16, compiled, count, entry, inlined, lowest
from .family import Attempt, Family
from .lines import Line
from .tables import MAX_STATES, MOST_MOVES, START, Node, Search, drive, offer
from .weights import CellWeights

MOST_COLUMNS, MOST_CELLS = 10, 10
# A move is its card, then its source and its target: the slot of a column, or one of these.
CELL, FOUNDATION = 14, 15
HOME_KEY = 2


class CellNode(Node):
    """The key is the digits of the cards in the columns, in two words, then the set of cards at home."""

    cells: int
    columns: Annotated[list[U16], MOST_COLUMNS]


class CellSearch(Search):
    weights: CellWeights
    nodes: Annotated[list[CellNode], MAX_STATES]
    column_count: U8
    cell_count: int
    space_takes: int
    heights: Annotated[list[U8], MOST_COLUMNS]
    layout: Annotated[list[U8], 52]  # the starting columns, one after another
    cell_costs: Annotated[list[int], MOST_CELLS + 1]  # by how many are free
    space_costs: Annotated[list[int], MOST_COLUMNS + 1]
    moves: Annotated[list[U16], MOST_MOVES]
    scratch: CellNode
    columns: Columns


@inlined
def _safe(search: CellSearch, home: int) -> int:
    """The cards that go home at once. A short line may count only on the table's own autoplay."""
    if search.columns.by_suit:
        return next_home(home)
    return next_home(home) & (unwanted(home) | (0 if search.weights.layered else dispensable(home)))


@inlined
def _moved(search: CellSearch, node: CellNode, move: int) -> tuple[int, int, int, int]:
    """The source column, the target column, the cells and the cards at home after a move."""
    card, source, target = move & 63, move >> 6 & 15, move >> 10
    columns, cells, home, run = search.columns, node.cells, node.key[HOME_KEY], 1 << card
    left = grown = EMPTY
    if source == CELL:
        cells ^= run
    else:
        left = without(columns, node.columns[source] + 0, card)
        run = columns.all[node.columns[source]].cards ^ columns.all[left].cards
    if target == CELL:
        cells |= run
    elif target == FOUNDATION:
        home |= run
    else:
        grown = with_run(columns, search.weights, node.columns[target] + 0, run)
    return left, grown, cells, home


@compiled
def _enter(search: CellSearch, parent: CellNode, move: int, node: CellNode) -> bool:
    for slot in range(MOST_COLUMNS):
        node.columns[slot] = parent.columns[slot]
    cells, home, node.spent = parent.cells, parent.key[HOME_KEY], parent.spent
    if move != START:
        left, grown, cells, home = _moved(search, parent, move)
        source, target = move >> 6 & 15, move >> 10
        if source != CELL:
            node.columns[source] = left
        if target < CELL:
            node.columns[target] = grown
        node.spent += target != FOUNDATION
    while True:
        safe, tops, low_key, high_key = _safe(search, home), 0, 0, 0
        for slot in range(search.column_count):
            column = search.columns.all[node.columns[slot]]
            node.columns[slot] = column.below if column.top & safe else node.columns[slot]
            tops, low_key, high_key = tops | column.top, low_key + column.low_key, high_key + column.high_key
        if not (tops | cells) & safe:
            break
        home |= (tops | cells) & safe
        cells &= ~safe
    node.key[0], node.key[1], node.key[HOME_KEY], node.cells = low_key, high_key, home, cells
    return home == ALL


@inlined
def _tally(search: CellSearch, node: CellNode) -> Tally:
    tally = Tally(0, 0, 0, 0, 0, 0)
    for slot in range(search.column_count):
        tally = tallied(tally, search.columns.all[node.columns[slot]], 1)
    return tally


@inlined
def _depth(tally: Tally, cards: int) -> int:
    return count(tally.depth0 & cards) + 2 * count(tally.depth1 & cards) + 4 * count(tally.depth2 & cards)


@inlined
def _cost(search: CellSearch, tally: Tally, cells: int, home: int) -> int:
    w, wanted, takes = search.weights, next_home(home), fitting(search.columns, tally.tops)
    return (
        tally.cost
        + search.cell_costs[(search.cell_count - count(cells)) & 15]
        + search.space_costs[(search.column_count - count(tally.tops)) & 15]
        + w.next_depth * _depth(tally, wanted)
        + w.safe_depth * _depth(tally, wanted & unwanted(home))
        + w.second_depth * _depth(tally, wanted << 4)
        - w.ready * count(wanted & (tally.tops | cells))
        - w.cell_fits * count(cells & takes)
        - w.run_fits * count(tally.heads & takes)
    )


@inlined
def _list_moves(search: CellSearch, node: CellNode, tops: int) -> int:
    """Fill `search.moves`, and say how many there are. They include every move of a single card."""
    columns, listed, space = search.columns.all, 0, 0
    free, spaces = search.cell_count - count(node.cells), search.column_count - count(tops)
    doubling = spaces if search.space_takes == ALL else 0
    wanted, takes = next_home(node.key[HOME_KEY]), fitting(search.columns, tops)
    while spaces and node.columns[space]:
        space += 1
    for index in range(search.column_count + 1):
        if index < search.column_count:
            column = columns[node.columns[index]]
            source, singles, run, head, whole = index, column.top, column.run, column.head, column.cards
        else:
            source, singles, run, head, whole = CELL, node.cells, node.cells, 0, 0
        if singles & wanted:
            listed = _list(search, listed, singles & wanted, source, FOUNDATION)
        if free and source != CELL:
            listed = _list(search, listed, singles, source, CELL)
        if spaces:
            leaving = singles if singles != whole else 0
            if run != whole and count(run) <= (free + 1) << max(doubling - 1, 0):
                leaving |= head
            listed = _list(search, listed, leaving & search.space_takes, source, space)
        if run & takes:
            for target in range(search.column_count):
                cards = run & columns[node.columns[target]].takes
                if cards and (source == CELL or count(run & (cards - 1)) < (free + 1) << doubling):
                    listed = _list(search, listed, cards, source, target)
    return listed


@inlined
def _list(search: CellSearch, listed: int, cards: int, source: int, target: int) -> int:
    while cards:
        search.moves[listed & (MOST_MOVES - 1)] = lowest(cards) | source << 6 | target << 10
        cards &= cards - 1
        listed += 1
    return listed


@inlined
def _expand(search: CellSearch, node: CellNode) -> None:
    columns, before, parent = search.columns.all, _tally(search, node), search.nodes[node.parent]
    safe = _safe(search, node.key[HOME_KEY])
    # Wherever a lone card could go next, it could have gone from the parent, unless others went home since.
    resting = node.move != START and parent.key[HOME_KEY] == node.key[HOME_KEY]
    rested = (before.tops | node.cells) & 1 << (node.move & 63) if resting else 0
    for index in range(_list_moves(search, node, before.tops)):
        move = search.moves[index] + 0
        if rested >> (move & 63) & 1:
            continue
        left, grown, cells, home = _moved(search, node, move)
        source, target, tally = move >> 6 & 15, move >> 10, before
        if source != CELL:
            tally = tallied(tallied(tally, columns[node.columns[source]], -1), columns[left], 1)
        if target < CELL:
            tally = tallied(tallied(tally, columns[node.columns[target]], -1), columns[grown], 1)
        if target == FOUNDATION or tally.tops & safe:
            _enter(search, node, move, search.scratch)
            tally, cells, home = _tally(search, search.scratch), search.scratch.cells, search.scratch.key[2]
        cost = _cost(search, tally, cells, home) + search.weights.move * (node.spent + (target != FOUNDATION))
        offer(search, move, cost, search.weights.layered)


@inlined
def _begin(search: CellSearch) -> None:
    """Build the starting columns and the small tables for these weights."""
    w, columns, dealt = search.weights, search.columns, 0
    columns.used = 0
    for card in range(52):
        columns.single[card] = EMPTY
    for slot in range(search.column_count):
        column = EMPTY
        for index in range(dealt, dealt + search.heights[slot]):
            column = build(columns, w, column, search.layout[index] + 0)
        search.nodes[0].columns[slot] = column
        dealt += search.heights[slot]
    for free in range(MOST_CELLS + 1):
        crowding = w.no_cell if free == 0 else w.one_cell if free == 1 else w.two_cells if free == 2 else 0
        search.cell_costs[free] = w.cell * (search.cell_count - free) + crowding
    for spaces in range(MOST_COLUMNS + 1):
        search.space_costs[spaces] = w.no_space if spaces == 0 else w.one_space if spaces == 1 else 0


@compiled
def advance(search: CellSearch, states: int) -> int:
    if not search.last:
        _begin(search)
    return drive(search, states, _enter, _expand)


@entry
def _advance(box: list[CellSearch], states: int) -> int:
    return advance(box[0], states)


class Cells(Family[CellSearch]):
    struct = CellSearch
    budget = 5_000_000
    short_budget = 120_000

    def represents(self, rules: Rules) -> bool:
        fits = len(rules.depths) <= MOST_COLUMNS and rules.cells <= MOST_CELLS
        return fits and rules.decks == 1 and not rules.draw

    def load(self, search: CellSearch, position: Position) -> None:
        rules, start = position.rules, search.nodes[0]
        search.column_count, search.cell_count = len(rules.depths), rules.cells
        search.space_takes = KINGS if rules.kings_only else ALL
        search.columns.by_suit = rules.build is Build.SUIT
        layout = [card for column in position.columns for card in column]
        search.layout[: len(layout)] = layout
        search.heights[: len(rules.depths)] = [len(column) for column in position.columns]
        start.cells, start.key[HOME_KEY] = set_of(position.cells), at_home(position)

    def advance(self, search: CellSearch, states: int) -> int:
        return _advance(search, states)

    def attempts(self, rules: Rules) -> Iterator[Attempt]:
        for chosen, states in weights.cell_plan(rules):
            yield Attempt(chosen, states)

    def short_attempts(self, rules: Rules, budget: int) -> Iterator[Attempt]:
        # A narrow beam first, in case time runs out. A line has about 40 layers.
        for width in (budget // 1000, budget // 42):
            yield Attempt(weights.cell_beam(rules), width=min(max(width, 1), MAX_STATES // 60))

    def follow(self, line: Line, node: CellNode) -> None:
        move = node.move
        if move != START:
            (source, size), slot = line.find(DECK[move & 63]), move >> 10
            target = HOME if slot == FOUNDATION else line.vacant(Kind.CELL) if slot == CELL else COLUMNS[slot]
            line.play(Move(source, target, size))
        line.send_home(node.key[HOME_KEY])


FAMILY = Cells()
