"""Tunes one set of the solver's weights by an evolution strategy, and prints it.

    python -m tests.benchmarks.solver_tuning freecell --start QUICK --states 110 --per-move 3 --per-state 1
    python -m tests.benchmarks.solver_tuning forty-thieves --start FIRST --width 80
    python -m tests.benchmarks.solver_tuning klondike --draw 3 --start DRAW_3 --states 100 --use samples
    python -m tests.benchmarks.solver_tuning spider --suits 2 --start BLIND --use blind

Each generation plays fresh deals numbered from ten million, which no benchmark uses.
"""

from functools import reduce
from importlib import import_module

import click
import numpy as np

from cardsite.commands.arguments import with_rules
from cardsite.config.solver_cache import use_solver_cache
from games.engine import deal
from games.engine.moves import apply
from games.solver import solve
from games.solver.fair import blind
from games.solver.solving import FOLDERS, family_for
from games.solver.weights import SWITCHES

FIRST_DEAL, POPULATION, PARENTS = 10_000_000, 24, 8


def evolve(start, judge, generations):
    """`judge(candidates, generation)` gives a score to each; lower is better."""
    names = [name for name in start._fields if name not in SWITCHES]
    centre = np.array([getattr(start, name) for name in names], float)
    spread, chance = np.diag((0.3 * (abs(centre) + 20)) ** 2), np.random.default_rng(0)
    shares = np.log(PARENTS + 0.5) - np.log(np.arange(1, PARENTS + 1))
    shares /= shares.sum()

    def rounded(point):
        return start._replace(**{name: round(value) for name, value in zip(names, point, strict=True)})

    for generation in range(generations):
        steps = chance.multivariate_normal(0 * centre, spread, POPULATION // 2)
        steps = np.vstack([steps, -steps])
        scores = judge([rounded(centre + step) for step in steps], generation)
        best = steps[np.argsort(scores)[:PARENTS]]
        centre += shares @ best
        spread = 0.9 * spread + 0.1 * (best.T * shares) @ best
        click.echo(f"{generation}: {scores.mean():.1f} {rounded(centre)}", err=True)
    return rounded(centre)


@click.command()
@with_rules
@click.option("--start", required=True, help="A set of weights in the family's weights.py.")
@click.option("--use", type=click.Choice(["solve", "samples", "blind"]), default="solve", help="Their job.")
@click.option("--states", default=100_000, help="The most for an attempt.")
@click.option("--width", default=100_000, help="Of a beam.")
@click.option("--per-loss", default=500.0, help="The score for a deal that is not won.")
@click.option("--per-move", default=0.0, help="The score for each move of a win.")
@click.option("--per-state", default=0.0, help="The score for each state searched.")
@click.option("--deals", default=200, help="For each generation.")
@click.option("--generations", default=50)
def main(rules, start, use, states, width, per_loss, per_move, per_state, deals, generations):
    use_solver_cache()
    from games.solver.family import Attempt
    from games.solver.search.loop import WON

    family = family_for(rules)

    weights = import_module(f"games.solver.{FOLDERS[type(rules)]}.weights")

    def solving(position, candidate):
        with family.tables() as search:
            family.load(search, position)
            won = family.run(search, Attempt(candidate, states, width), states, lambda: False) == WON
            return (per_move * search.nodes[search.last].spent if won else per_loss) + per_state * search.last

    def sampling(position, candidate):
        setattr(weights, start, candidate)
        unseen = position.stock
        with family.tables() as search:
            family.load(search, position)
            search.samples.unseen[: len(unseen)] = unseen
            search.samples.size, search.samples.seed = len(unseen), 1
            return 100 - 10 * family.count_wins(search, rules, 10, states)

    def playing_blind(position, candidate):
        setattr(weights, start, candidate)
        while (position.stock or any(position.face_down)) and (found := blind.paths(position, most=1)):
            position = reduce(apply, found[0], position)
        won = not any(position.face_down) and solve(position, budget=5000).verdict == "winnable"
        return 0 if won else 100 - 60 * rules.progress(position)

    score = {"solve": solving, "samples": sampling, "blind": playing_blind}[use]

    def judge(candidates, generation):
        scores = np.zeros(len(candidates))
        for number in range(generation * deals, (generation + 1) * deals):
            position = deal(rules, FIRST_DEAL + number)
            # A deal on which a few candidates all do alike is unlikely to tell the rest apart.
            few = {score(position, candidates[(number + n) % len(candidates)]) for n in range(4)}
            scores += few.pop() if len(few) == 1 else [score(position, each) for each in candidates]
        return scores / deals

    click.echo(evolve(getattr(weights, start), judge, generations))


if __name__ == "__main__":
    main()
