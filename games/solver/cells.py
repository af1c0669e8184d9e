"""FreeCell, Baker's Game and Eight Off: a few short best-first searches, then one to the end."""

from collections.abc import Iterator

from games.engine import HOME, Move, Position, Rules
from games.engine.cards import DECK
from games.engine.piles import CELLS, COLUMNS
from games.engine.rules import Build

from . import weights
from .cardsets import ALL, KINGS, at_home, next_home, set_of, unwanted
from .cell_columns import EMPTY, Tally, build, fitting, tallied, with_run, without
from .cell_moves import (
    CELL,
    FOUNDATION,
    HOME_KEY,
    MOST_CELLS,
    MOST_COLUMNS,
    NOWHERE,
    CellNode,
    CellSearch,
    enter,
    list_moves,
    safe_cards,
)
from .compiling import compiled, count, entry, inlined
from .family import Attempt, Family, beams
from .lines import Line
from .tables import EXHAUSTED, GAVE_UP, START, drive, offer


@inlined
def _tally(search: CellSearch, node: CellNode) -> Tally:
    tally = Tally(0, 0, 0, 0, 0, 0)
    for slot in range(MOST_COLUMNS):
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
        + w.cell * count(cells)
        + w.no_cell * (count(cells) == search.cell_count)
        + w.no_space * (count(tally.tops) == search.column_count)
        + w.next_depth * _depth(tally, wanted)
        + w.safe_depth * _depth(tally, wanted & unwanted(home))
        + w.second_depth * _depth(tally, wanted << 4)
        - w.ready * count(wanted & (tally.tops | cells))
        - w.shallow_fits * count(takes & ~(tally.depth1 | tally.depth2 | tally.tops | home | cells))
        - w.cell_fits * count(cells & takes)
        - w.run_fits * count(tally.heads & takes)
    )


@inlined
def _expand(search: CellSearch, node: CellNode) -> None:
    columns, w, before = search.columns.all, search.weights, _tally(search, node)
    safe = safe_cards(search, node.key[HOME_KEY])
    for index in range(list_moves(search, node, before, safe)):
        move, uncovered = search.moves[index] & 0xFFFF, search.moves[index] >> 16
        source, target, dug = move & 15, move >> 4 & 15, move >> 8 & 15
        # Unless a card goes home, the state is weighed without being built.
        if source == CELL:
            dug, run, tally = 0, 1 << (move >> 8), before
            cells = node.cells ^ run
        else:
            whole, left = columns[node.columns[source]], without(search.columns, uncovered, move >> 12)
            cells = node.cells | whole.cards ^ columns[uncovered].cards
            run = columns[uncovered].cards ^ columns[left].cards
            tally = tallied(tallied(before, whole, -1), columns[left], 1)
        if target < CELL:
            grown = with_run(search.columns, w, node.columns[target] + 0, run)
            tally = tallied(tallied(tally, columns[node.columns[target]], -1), columns[grown], 1)
        home, spent = node.key[HOME_KEY], node.spent + dug + (target < CELL)
        if (target == FOUNDATION) | (tally.tops & safe != 0):
            child = search.scratch
            enter(search, node, move, child)
            tally, cells = _tally(search, child), child.cells
            home, spent = child.key[HOME_KEY], child.spent + 0
        offer(search, move, _cost(search, tally, cells, home) + w.move * spent, w.layered)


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
            column = build(columns, w, column, search.layout[index] + 0)
        search.nodes[0].columns[slot] = column
        dealt += search.heights[slot]


@compiled
def advance(search: CellSearch, states: int) -> int:
    if not search.last:
        _begin(search)
    outcome = drive(search, states, enter, _expand)
    return GAVE_UP if outcome == EXHAUSTED and not search.weights.thorough else outcome


@entry
def _advance(box: list[CellSearch], states: int) -> int:
    return advance(box[0], states)


class Cells(Family[CellSearch]):
    struct = CellSearch
    budget = 5_000_000
    short_budget = 70_000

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
        search.heights[:] = [*map(len, position.columns), *[0] * MOST_COLUMNS][:MOST_COLUMNS]
        start.cells, start.key[HOME_KEY] = set_of(position.cells), at_home(position)

    def advance(self, search: CellSearch, states: int) -> int:
        return _advance(search, states)

    def attempts(self, rules: Rules) -> Iterator[Attempt]:
        if rules.build is Build.SUIT:
            yield Attempt(weights.BY_SUIT)
            return
        yield Attempt(weights.QUICK, 150)
        yield Attempt(weights.STUBBORN, 250)
        for seed, states in enumerate((300, 300, 500, 1000)):
            yield Attempt(weights.shaken(weights.STUBBORN, seed), states)
        for seed in range(5):
            for chosen in (weights.COMPLETE, weights.QUICK._replace(thorough=1, move=40)):
                yield Attempt(weights.shaken(chosen, seed), 1500 << seed)
        yield Attempt(weights.COMPLETE)

    def short_attempts(self, rules: Rules, budget: int) -> Iterator[Attempt]:
        # Digging for a space, or splitting a run, is often the only way on when columns build by suit.
        return beams(weights.SHORT._replace(thorough=rules.build is Build.SUIT), budget, layers=30)

    def follow(self, line: Line, node: CellNode) -> None:
        source, slot, dug, carried = (node.move >> shift & 15 for shift in (0, 4, 8, 12))
        if source == CELL:
            pile, carried = line.find(DECK[node.move >> 8])[0], 1
        elif node.move != START:
            pile = COLUMNS[source]
            for _ in range(dug):
                line.play(Move(pile, CELLS[line.position.cells.index(None)]))
        if node.move != START and slot != NOWHERE:
            line.play(Move(pile, HOME if slot == FOUNDATION else COLUMNS[slot], carried))
        line.send_home(node.key[HOME_KEY])


FAMILY = Cells()
