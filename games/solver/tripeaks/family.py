"""TriPeaks: one complete depth-first search."""

from games.engine import TURN, Move, Pile, Position, Rules
from games.engine.moves import moves_from
from games.engine.piles import PLACE, WASTE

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
        return True

    def load(self, search: TriPeaksSearch, position: Position) -> None:
        search.goal = sum(1 << place for place, cards in enumerate(position.of(PLACE)) if cards)
        search.dealt[:] = [cards[0] if cards else 0 for cards in position.of(PLACE)]
        search.stock[: len(position.stock)] = position.stock
        search.stock_size, search.waste = len(position.stock), position.waste[-1]
        covers, covered = [0] * len(position.of(PLACE)), [0] * len(position.of(PLACE))
        for spot in position.rules.tableau.spots(position.rules):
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
            while not moves_from(line.position, Pile(PLACE, node.move)):
                line.play(TURN)
            line.play(Move(Pile(PLACE, node.move), WASTE))


FAMILY = TriPeaks()
