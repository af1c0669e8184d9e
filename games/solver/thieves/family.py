"""Forty Thieves: a beam with a layer for each card drawn, tried wider and wider."""

from collections.abc import Iterator

from games.engine import HOME, TURN, Kind, Move, Pile, Position, Rules
from games.engine.cards import DECK
from games.engine.piles import COLUMN, WASTE

from ..family import Attempt, Family, beams
from ..lines import Line
from ..search.cardsets import (
    set_of,
)
from ..search.loop import (
    START,
)
from . import weights
from .moves import (
    DRAW,
    FOUNDATION,
    FROM_WASTE,
    WIDTH,
    ThievesNode,
    ThievesSearch,
    size_of,
    source_of,
    target_of,
)
from .search import advance

# A wider beam would fill the table of states before its last layer.
WIDEST = 70_000


class Thieves(Family[ThievesSearch]):
    struct = ThievesSearch
    budget = 3_000_000
    short_budget = 300_000

    def represents(self, rules: Rules) -> bool:
        return len(rules.setting("depths")) <= WIDTH

    def load(self, search: ThievesSearch, position: Position) -> None:
        layout = [card for column in position.columns for card in column]
        talon, start = position.waste + position.stock, search.nodes[0]
        search.layout[: len(layout)] = layout
        search.column_count, search.forgets = len(position.columns), True
        search.heights[:] = [*map(len, position.columns), *[0] * WIDTH][:WIDTH]
        search.talon[: len(talon)] = talon
        search.talon_size, start.drawn = len(talon), len(position.waste)
        start.first_home, start.both_home = (
            set_of(
                card
                for card in DECK
                if card.rank <= pick(map(len, position.of(Kind.FOUNDATION)[card.suit :: 4]))
            )
            for pick in (max, min)
        )

    def advance(self, search: ThievesSearch, states: int) -> int:
        return advance(search, states)

    def attempts(self, rules: Rules) -> Iterator[Attempt]:
        # Each beam has other weights than the last, since they fail on different deals.
        for step, chosen in enumerate(weights.NARROW + 2 * weights.WIDE):
            yield Attempt(chosen, width=min(round(100 * 2.3**step), WIDEST))
        yield Attempt(weights.FIRST)

    def short_attempts(self, rules: Rules, budget: int) -> Iterator[Attempt]:
        return beams(weights.FIRST._replace(move=2 * weights.FIRST.move), budget, layers=70)

    def blind_attempt(self, rules: Rules) -> Attempt:
        return Attempt(weights.BLIND, width=500)

    def follow(self, line: Line, node: ThievesNode) -> None:
        size, source, target = size_of(node.move), source_of(node.move), target_of(node.move)
        if node.move == DRAW:
            line.play(TURN)
        elif node.move != START:
            pile = WASTE if source == FROM_WASTE else Pile(COLUMN, source)
            line.play(Move(pile, HOME if target == FOUNDATION else Pile(COLUMN, target), size))
        line.settle()


FAMILY = Thieves()
