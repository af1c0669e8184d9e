"""Tune the general search's weights for some games, and write them to games/engine/figures.json.

    python -m tests.benchmarks.solver_tuning gypsy 'spiderette?suits=2' --seconds 60

The weights are nudged at random, one way and the other, and move towards the side that does better on the
same deal. Each deal is searched with about as many states as it needs, which is where a nudge tells most.
"""

import argparse
from itertools import count, cycle, islice
from math import log
from time import process_time

import numpy as np

from cardsite.config.solver_cache import use_solver_cache
from games.engine import deal
from games.engine.catalogue import rules_from_key
from games.solver.general.family import FAMILY, attempt_of
from games.solver.general.kernel.weights import NEVER, Weights
from games.solver.general.plans import weights_for
from games.solver.search.loop import EXHAUSTED, WON
from games.solver.weights import SWITCHES

FIRST_DEAL, DEALS = 1_000_001, 400
PAIRS, NUDGES_A_DEAL = 32, 2
FEWEST_STATES, FIRST_STATES = 150, 1500


def trial(search, rules, weights, size):
    """How badly one attempt on the loaded deal goes, and how it ended. A long line counts against it."""
    outcome = FAMILY.run(search, attempt_of(rules, weights, size), 4 * size, bool)
    nodes = search.nodes.raw[1 : search.last + 1]
    if outcome != WON:
        return 0.3 + 0.7 * nodes["left"].min() / nodes["left"][0], outcome
    haste = log(search.last / size) / 4 if weights.layered == NEVER else 0
    return haste + nodes["spent"][-1] / (40 * len(rules.deck)), outcome


def that_matter(search, rules, weights):
    """The weights that change the course of a search in this game."""

    def course(changed):
        for position in positions:
            FAMILY.load(search, position)
            trial(search, rules, changed, 600)
            yield search.nodes.raw["move"][1 : search.last + 1].tobytes()

    positions = [deal(rules, FIRST_DEAL + number) for number in range(4)]
    usual, names = list(course(weights)), [name for name in Weights._fields if name not in SWITCHES]
    nudged = {name: course(weights._replace(**{name: getattr(weights, name) + 150})) for name in names}
    return [name for name in names if any(map(bytes.__ne__, usual, nudged[name]))]


def tuned(search, rules, start, seconds, most_states, seed):
    """The weights that differ from the defaults, averaged over the later half of the run."""
    names, chance = that_matter(search, rules, start), np.random.default_rng(seed)
    values, history, began = np.array([getattr(start, name) for name in names], float), [], process_time()
    numbers = range(FIRST_DEAL + seed * DEALS, FIRST_DEAL + (seed + 1) * DEALS)
    sizes, positions = dict.fromkeys(numbers, FIRST_STATES), {}
    playable = (number for number in cycle(numbers) if sizes[number] or not any(sizes.values()))

    def weights(vector):
        return start._replace(**dict(zip(names, map(round, vector), strict=True)))

    while (share := (process_time() - began) / seconds) < 1:
        spread, nudges, gains = 0.3 * np.maximum(abs(values), 30), [], []
        for number in islice(playable, PAIRS // NUDGES_A_DEAL):
            FAMILY.load(search, positions.get(number) or positions.setdefault(number, deal(rules, number)))
            for _ in range(NUDGES_A_DEAL):
                nudge, size = chance.standard_normal(len(names)), sizes[number] or FIRST_STATES
                (one, first), (other, second) = (
                    trial(search, rules, weights(values + sign * spread * nudge), size) for sign in (1, -1)
                )
                size = round(size * (1.6, 1, 0.6)[(first, second).count(WON)])
                # A deal that is lost, or far out of reach, teaches nothing.
                is_useless = EXHAUSTED in (first, second) or size > 6 * most_states
                sizes[number] = 0 if is_useless else max(size, FEWEST_STATES)
                nudges.append(nudge)
                gains.append(other - one)
                if is_useless or size > most_states:
                    break
        step = np.array(gains) @ np.array(nudges) / (np.linalg.norm(gains) + 1e-9) / PAIRS**0.5
        values = values + (1.6 - share) * spread * step
        history.append(values)
    found = weights(np.mean(history[len(history) // 2 :], axis=0))._asdict()
    return {name: value for name, value in found.items() if value != Weights._field_defaults[name]}


def main():
    from tests.benchmarks.figures import store

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+", metavar="GAME")
    parser.add_argument("--seconds", type=float, default=30, help="of the processor, for each set of weights")
    parser.add_argument("--states", type=int, default=4000, help="about the most for one search")
    arguments = parser.parse_args()
    use_solver_cache()
    for key in arguments.games:
        rules = rules_from_key(*key.partition("?")[::2])
        with FAMILY.tables() as search:
            sets = [
                tuned(search, rules, start, arguments.seconds, arguments.states, seed)
                for seed, start in zip(count(), weights_for(rules))
            ]
        store(rules, "weights", {"deals": DEALS, "seconds": arguments.seconds, "sets": sets})
        print(key, sets, flush=True)


if __name__ == "__main__":
    main()
