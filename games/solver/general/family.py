"""The general search as a family: which attempts it makes on a position, and with what weights."""

from collections.abc import Iterator
from itertools import count
from typing import cast

from games.engine import HOME, Position, Rules
from games.engine.piles import STOCK

from ..family import Attempt, Family
from ..lines import Line
from ..weights import perturbed
from .kernel import state
from .kernel.search import ADVANCE, SAMPLE, TRACE, run
from .kernel.state import GeneralSearch
from .kernel.weights import BY_MOVE, NEVER, Weights
from .loading import Reader, load, sources_of
from .plans import blind_weights, layers_of, weights_for
from .tables import tables_for

FIRST_SIZE, GROWTH, BLIND_WIDTH = 600, 1.6, 600


def attempt_of(rules: Rules, weights: Weights, size: int) -> Attempt:
    """A best-first search or a beam, of about so many states."""
    if weights.layered == NEVER:
        return Attempt(weights, states=size)
    return Attempt(weights, states=4 * size, width=size // layers_of(rules, weights) + 1)


class General(Family[GeneralSearch]):
    struct = GeneralSearch
    budget = 5_000_000
    short_budget = 100_000

    def represents(self, rules: Rules) -> bool:
        return tables_for(rules) is not None

    def load(self, search: GeneralSearch, position: Position) -> None:
        load(search, position)

    def advance(self, search: GeneralSearch, states: int) -> int:
        return run(search, ADVANCE, states, 0)

    def attempts(self, rules: Rules) -> Iterator[Attempt]:
        """The sets of weights take turns, since they fail on different deals, and each attempt is larger."""
        sets = weights_for(rules)
        # A chain has few states, and most that are left undecided need a proof.
        growth = 12 if cast(state.Game, tables_for(rules)).play == state.CHAIN else GROWTH
        for step in count():
            weights, size = (
                sets[step % len(sets)],
                min(round(FIRST_SIZE * growth ** min(step, 30)), state.MOST_NODES),
            )
            weights = Weights(*perturbed(weights, step)) if step >= len(sets) and step % 3 == 2 else weights
            yield attempt_of(rules, weights._replace(thorough=1) if step % 4 == 3 else weights, size)

    def short_attempts(self, rules: Rules, budget: int) -> Iterator[Attempt]:
        first = weights_for(rules)[0]
        for share, haste in ((0.1, 2), (0.3, 4), (0.6, 3)):
            weights = first._replace(move=haste * max(first.move, 16), turn=haste * max(first.turn, 8))
            layered = weights.layered or BY_MOVE
            yield attempt_of(rules, weights._replace(layered=layered), int(share * budget) + 1)

    def blind_attempt(self, rules: Rules) -> Attempt | None:
        if cast(state.Game, tables_for(rules)).play != state.PILES:
            return None
        return Attempt(blind_weights(rules), width=BLIND_WIDTH)

    def load_unseen(self, search: GeneralSearch, position: Position, *, knows_stock: bool, seed: int) -> None:
        """After `load`: have `count_wins` shuffle the cards that lie face down, and the orders of redeals."""
        unseen = [
            index
            for index, (pile, height) in enumerate(sources_of(position, search.game.play))
            if pile != HOME and height < position.hidden(pile) and not (knows_stock and pile == STOCK)
        ]
        search.unseen[: len(unseen)], search.unseen_size, search.seed = unseen, len(unseen), seed

    def count_wins(self, search: GeneralSearch, rules: Rules, samples: int, states: int) -> int:
        self.prepare(search, attempt_of(rules, weights_for(rules)[0], states))
        return run(search, SAMPLE, 2 * states, samples)

    def line(self, search: GeneralSearch, position: Position, *, autoplay: bool, end: int = 0) -> Line:
        line, path = Line(position, autoplay=autoplay), [end or search.last]
        while parent := search.nodes[path[-1]].parent:
            path.append(parent)
        reader = Reader(line, search.game)
        for number in reversed(path):
            for index in range(run(search, TRACE, number, 0)):
                reader.follow(search.steps[index])
            if reader.may_shift:
                reader.realign(search, number)
        return line


FAMILY = General()
