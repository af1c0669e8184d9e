"""FreeCell, Baker's Game and Eight Off: a few short best-first searches, then one to the end."""

from collections.abc import Iterator
from itertools import chain

from games.engine import HOME, Kind, Move, Pile, Position, Rules
from games.engine.cards import DECK
from games.engine.parts import ALTERNATE, ANY_CARD, DOWN, KING, SUIT

from ..family import Attempt, Family, beams
from ..lines import Line
from ..search.cardsets import (
    ALL,
    KINGS,
    at_home,
    set_of,
)
from ..search.loop import (
    START,
)
from ..weights import perturbed
from . import weights
from .moves import (
    HOME_KEY,
    MOST_CELLS,
    MOST_COLUMNS,
    CellNode,
    CellSearch,
)
from .packing import (
    CELL,
    FOUNDATION,
    NOWHERE,
    carried_of,
    cell_card_of,
    dug_of,
    source_of,
    target_of,
)
from .search import advance


def _by_suit(rules: Rules) -> bool:
    return bool(rules.setting("builds") == DOWN & SUIT)


class Cells(Family[CellSearch]):
    struct = CellSearch
    budget = 5_000_000
    short_budget = 70_000

    def represents(self, rules: Rules) -> bool:
        fits = len(rules.setting("depths")) <= MOST_COLUMNS and rules.setting("cells") <= MOST_CELLS
        builds = rules.setting("builds") in (DOWN & ALTERNATE, DOWN & SUIT)
        return fits and builds and rules.setting("space") in (ANY_CARD, KING)

    def load(self, search: CellSearch, position: Position) -> None:
        rules, start = position.rules, search.nodes[0]
        search.column_count, search.cell_count = len(position.columns), rules.setting("cells")
        search.space_takes = KINGS if rules.setting("space") is KING else ALL
        search.columns.by_suit = _by_suit(rules)
        layout = [card for column in position.columns for card in column]
        search.layout[: len(layout)] = layout
        search.heights[:] = [*map(len, position.columns), *[0] * MOST_COLUMNS][:MOST_COLUMNS]
        start.cells, start.key[HOME_KEY] = set_of(chain(*position.of(Kind.CELL))), at_home(position)

    def advance(self, search: CellSearch, states: int) -> int:
        return advance(search, states)

    def attempts(self, rules: Rules) -> Iterator[Attempt]:
        if _by_suit(rules):
            yield Attempt(weights.BY_SUIT)
            return
        yield Attempt(weights.QUICK, 150)
        yield Attempt(weights.STUBBORN, 250)
        for seed, states in enumerate((300, 300, 500, 1000)):
            yield Attempt(perturbed(weights.STUBBORN, seed), states)
        for seed in range(5):
            for chosen in (weights.COMPLETE, weights.QUICK._replace(thorough=1, move=40)):
                yield Attempt(perturbed(chosen, seed), 1500 << seed)
        yield Attempt(weights.COMPLETE)

    def short_attempts(self, rules: Rules, budget: int) -> Iterator[Attempt]:
        # Digging for a space, or splitting a run, is often the only way on when columns build by suit.
        return beams(weights.SHORT._replace(thorough=_by_suit(rules)), budget, layers=30)

    def follow(self, line: Line, node: CellNode) -> None:
        move = node.move
        source, slot, dug, carried = source_of(move), target_of(move), dug_of(move), carried_of(move)
        if source == CELL:
            pile, carried = line.find(DECK[cell_card_of(move)])[0], 1
        elif move != START:
            pile = Pile(Kind.COLUMN, source)
            for _ in range(dug):
                line.play(Move(pile, Pile(Kind.CELL, line.position.of(Kind.CELL).index(()))))
        if move != START and slot != NOWHERE:
            line.play(Move(pile, HOME if slot == FOUNDATION else Pile(Kind.COLUMN, slot), carried))
        line.send_home(node.key[HOME_KEY])


FAMILY = Cells()
