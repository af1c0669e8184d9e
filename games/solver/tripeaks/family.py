"""TriPeaks: one complete depth-first search."""

from typing import cast

from games.engine import TURN, Move, Position, Rules
from games.engine.families.tripeaks import TriPeaksRules, are_neighbours
from games.engine.piles import PLACES, WASTE

from ..lines import Line
from ..patterns import PatternFamily
from ..search.depth_first import Step
from ..search.loop import START
from .search import TriPeaksSearch, advance, count_wins


class TriPeaks(PatternFamily[TriPeaksSearch]):
    struct = TriPeaksSearch
    budget = 50_000_000
    short_budget = 1_500_000

    def represents(self, rules: Rules) -> bool:
        return (rules.decks, rules.draw, rules.passes) == (1, 1, 1)

    def load(self, search: TriPeaksSearch, position: Position) -> None:
        search.goal = sum(1 << place for place, cards in enumerate(position.columns) if cards)
        search.dealt[:] = [cards[0] if cards else 0 for cards in position.columns]
        search.stock[: len(position.stock)] = position.stock
        search.stock_size, search.waste = len(position.stock), position.waste[-1]
        covers, covered = [0] * len(PLACES), [0] * len(PLACES)
        for spot in cast(TriPeaksRules, position.rules).pattern:
            for pile in spot.covered_by:
                covers[spot.pile.slot] |= 1 << pile.slot
                covered[pile.slot] |= 1 << spot.pile.slot
        search.covers[:], search.covered[:] = covers, covered

    def advance(self, search: TriPeaksSearch, states: int) -> int:
        return advance(search, states)

    def count_wins(self, search: TriPeaksSearch, rules: Rules, samples: int, states: int) -> int:
        return count_wins(search, samples, states)

    def follow(self, line: Line, node: Step) -> None:
        if node.move != START:
            while not are_neighbours(line.position.columns[node.move][0], line.position.waste[-1]):
                line.play(TURN)
            line.play(Move(PLACES[node.move], WASTE))


FAMILY = TriPeaks()
