"""The general search as a family: which attempts it makes on a position, and with what weights."""

from collections.abc import Iterator
from itertools import count
from typing import cast

from games.engine import Position, Rules

from ..family import Attempt, Family
from ..lines import Line
from ..weights import perturbed
from .kernel import state
from .kernel.search import ADVANCE, TRACE, run
from .kernel.state import GeneralSearch
from .kernel.weights import BY_MOVE, NEVER, Weights
from .lids import has_lid
from .loading import Reader, load
from .plans import layers_of, weights_for
from .tables import tables_for

FIRST_SIZE, GROWTH = 600, 1.6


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

    def is_plainly_lost(self, position: Position) -> bool:
        game = cast(state.Game, tables_for(position.rules))
        only_discards = game.goal and game.slots == game.columns and not any(position.rules.builds)
        return bool(only_discards and game.stock == state.ROWS and has_lid(game, position.stock))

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
