"""What play without peeking asks of the general search. Imports Numba."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from itertools import islice
from typing import Any, cast

from games.engine import HOME, TURN, Pile, Position, Rules
from games.engine.moves import apply
from games.engine.parts import FinishedRuns
from games.engine.piles import STOCK, WASTE

from ..family import Attempt
from ..general.family import FAMILY, attempt_of
from ..general.kernel import state
from ..general.kernel.search import SAMPLE, TRACE, run
from ..general.kernel.state import GeneralSearch
from ..general.kernel.weights import BLIND, BY_STOCK_THEN_GAIN, Weights
from ..general.loading import Reader, sources_of
from ..general.plans import derived_weights, weights_for
from ..lines import Line, shortened
from ..search.loop import EXHAUSTED, WON
from .calibration import Sampling
from .view import Moves, View

# How many states of the cards in view are searched: at first, and if that finds nothing.
WIDTH, WIDEST = 800, 10_000
# These would depend on which card is turned up, or on the order of the search.
_IGNORED = ("takes_soon", "wanted_soon", "takes_stock", "holder_in_stock", "foresight")
_WEAR = ("worn", "least_worn", "worn_waste", "crowding")
# Where finished runs leave. Tuned on Spider with two and four suits, on deals numbered from a million up.
_FOR_RUNS = {
    "move": 20, "card": 29, "blind_turn": 950, "bottom": 330, "length": 9, "fitted": 150, "loose": 70,
    "blocks_suit": -15, "each_blocked": -9, "burial": -8, "uphill": 34, "first_gap": 33, "on_gaps": -5,
    "king": 24, "run_on_loose": 13, "hidden": 260, "no_space": 74, "one_space": 16, "run_fits": 68,
    "near_fits": 11,
}  # fmt: skip


@lru_cache(maxsize=256)
def blind_weights(rules: Rules) -> Weights:
    """Tuned weights lean on knowing the cards to come, unless they judge a state at each single draw."""
    usual = derived_weights(rules)[0]._replace(run_fits=0, near_fits=0)
    usual = weights_for(rules)[0] if usual.layered == BY_STOCK_THEN_GAIN else usual
    # A row or a redeal undoes work, so it is the last resort.
    changes = {"layered": BLIND, "hidden": 150, "blind_turn": 0 if rules.draw else 600}
    changes |= _FOR_RUNS if isinstance(rules.home, FinishedRuns) else {}
    return usual._replace(**dict.fromkeys(_IGNORED + _WEAR, 0) | changes)


def _unseen_in(view: View, position: Position, play: int) -> list[int]:
    """Where the view's unseen cards are in the layout of a later position, always in the same order."""
    start = view.position
    drawn = 0 if view.knows_stock else len(start.stock) - len(position.stock)

    def is_unseen(pile: Pile, height: int) -> bool:
        if pile == WASTE:
            return height >= len(position.waste) - drawn
        return pile != HOME and height < start.hidden(pile) and not (view.knows_stock and pile == STOCK)

    return [index for index, place in enumerate(sources_of(position, play)) if is_unseen(*place)]


def paths(view: View, most: int) -> list[Moves]:
    """The ways to the best states in which a new card shows, the best first. No two begin alike."""
    position = view.position
    with FAMILY.tables() as search:
        FAMILY.load(search, position)
        if search.game.stock == state.OPEN and not view.knows_stock:
            search.game.stock = state.DRAW
        # A king stands in for each, since it will not fly home and make its column look better.
        unseen = _unseen_in(view, position, search.game.play)
        cast(Any, search.layout.cards).raw[unseen] = 4 * position.rules.ranks - 1
        weights = blind_weights(position.rules)
        for attempt in (Attempt(weights, width=WIDTH), Attempt(weights._replace(thorough=1), width=WIDEST)):
            outcome = FAMILY.run(search, attempt, attempt.states, lambda: False)
            if outcome in (WON, EXHAUSTED) or search.layer > 1:
                break
        ends = range(search.layer_start if search.layer > 1 else search.last + 1, search.last + 1)
        best = islice(_distinct(search, [search.last] if outcome == WON else ends), most)
        return list(dict.fromkeys(_moves(view, search, path) for path in best))


def _distinct(search: GeneralSearch, ends: Iterable[int]) -> Iterator[list[int]]:
    parents, firsts = cast(Any, search.nodes).raw["parent"][: search.last + 1].tolist(), set()
    for end in ends:
        path = [end]
        while path[-1] > 1:
            path.append(parents[path[-1]])
        if (first := tuple(path[-2:])) not in firsts:
            firsts.add(first)
            yield path[::-1]


def _moves(view: View, search: GeneralSearch, path: list[int]) -> Moves:
    reader = Reader(line := Line(view.position, autoplay=False), search.game)
    for step in (search.steps[index] for node in path for index in range(run(search, TRACE, node, 0))):
        reader.follow(step)
        if view.shows_a_card(line.position):
            break
    return tuple(shortened(view.position, line.moves))


def batch(view: View, moves: Moves, sampling: Sampling, seed: int) -> float:
    """The mean worth of some samples after these moves: 1 for a win, and up to a half for coming near."""
    rules = view.position.rules
    # What a row or a redeal does depends on the sample.
    turns_first = moves[-1:] == (TURN,) and not rules.draw
    position = reduce(apply, moves[: len(moves) - turns_first], view.position)
    with FAMILY.tables() as search:
        FAMILY.load(search, position)
        unseen = _unseen_in(view, position, search.game.play)
        search.unseen[: len(unseen)], search.unseen_size = unseen, len(unseen)
        search.seed, search.turns_first = seed, turns_first
        FAMILY.prepare(search, attempt_of(rules, derived_weights(rules)[0], sampling.states))
        left, whole, worth = cast(Any, search.nodes).raw["left"], rules.win.left(rules.sample_deal), 0.0
        for _ in range(sampling.samples):
            is_won = run(search, SAMPLE, 2 * sampling.states, 1)
            to_go = int(left[1 : search.last + 1].min()) - search.game.goal
            worth += 1 if is_won else max(1 - to_go / whole, 0) ** 2 / 2
        search.turns_first = False
    return worth / sampling.samples
