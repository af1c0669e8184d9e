"""Spider: a beam with a layer for each row dealt, tried wider and wider."""

from collections.abc import Iterator

from games.engine import TURN, Move, Pile, Position, Rules
from games.engine.piles import COLUMN

from ..family import Attempt, Family, beams
from ..lines import Line
from ..search.loop import START
from ..weights import perturbed
from . import weights
from .moves import DEAL, WIDTH, SpiderNode, SpiderSearch, size_of, source_of, target_of
from .search import advance


class Spider(Family[SpiderSearch]):
    struct = SpiderSearch
    budget = 6_000_000
    short_budget = 300_000

    def represents(self, rules: Rules) -> bool:
        depths = rules.setting("depths")
        return 3 <= len(depths) <= WIDTH and not (len(rules.deck) - sum(depths)) % len(depths)

    def load(self, search: SpiderSearch, position: Position) -> None:
        layout, start = [card for column in position.columns for card in column], search.nodes[0]
        search.layout[: len(layout)] = layout
        search.column_count, search.forgets = len(position.columns), True
        search.heights[:] = [*map(len, position.columns), *[0] * WIDTH][:WIDTH]
        search.face_down[: len(position.columns)] = position.face_down[: len(position.columns)]
        search.stock[: len(position.stock)] = position.stock[::-1]
        start.stock, start.cards = len(position.stock), len(layout) + len(position.stock)

    def advance(self, search: SpiderSearch, states: int) -> int:
        return advance(search, states)

    def attempts(self, rules: Rules) -> Iterator[Attempt]:
        chosen = weights.FOUR_SUITS if rules.suits == 4 else weights.FEW_SUITS
        for step in range(28):
            varied = perturbed(chosen, step) if step % 2 else chosen
            yield Attempt(varied, width=round(300 * 1.3**step))
            if step % 8 == 1:
                yield Attempt(chosen._replace(thorough=1), states=round(2000 * 1.3**step))
        yield Attempt(chosen._replace(thorough=1))

    def short_attempts(self, rules: Rules, budget: int) -> Iterator[Attempt]:
        return beams(weights.SHORT, budget, layers=12)

    def blind_attempt(self, rules: Rules) -> Attempt:
        return Attempt(weights.BLIND, width=1000)

    def follow(self, line: Line, node: SpiderNode) -> None:
        if node.move == DEAL:
            for fill in node.fills.to_bytes(8, "little").rstrip(b"\0"):
                space = Pile(COLUMN, line.position.columns.index(()))
                line.play(Move(Pile(COLUMN, source_of(fill)), space, size_of(fill)))
            line.play(TURN)
        elif node.move != START:
            line.play(
                Move(
                    Pile(COLUMN, source_of(node.move)), Pile(COLUMN, target_of(node.move)), size_of(node.move)
                )
            )


FAMILY = Spider()
