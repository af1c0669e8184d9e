"""Play without peeking: the share of deals won, the CPU for a game, and how true the stated chances are.

    python -m tests.benchmarks.solver_odds klondike --draw 3 --deals 2000
    python -m tests.benchmarks.solver_odds tripeaks --deals 2000 --fit

It plays deals from 1. With --fit it plays deals from twenty million, and prints a curve for calibration.py.
"""

from math import sqrt
from time import process_time

import click
import numpy as np

from cardsite.commands.arguments import with_rules
from cardsite.config.solver_cache import use_solver_cache
from games.engine import deal
from games.engine.moves import apply
from games.solver.fair.calibration import terms
from games.solver.fair.sampled import score
from games.solver.odds import chance_after, choices, self_play, warm_up_odds
from tests.positions import rules_id

FIRST_FITTED = 20_000_000


def played(rules, number):
    """Whether the game was won, its moves, and the chance and terms of each forecast made from samples."""
    end, moves, forecasts = deal(rules, number), [], []
    for view, choice, end in self_play(end):  # noqa: B007, B020
        moves += choice.moves
        if view.unseen and choice.chance is not None:
            after = view.position
            for move in choice.moves:
                after = apply(after, move)
            forecasts.append((choice.chance, *terms(score(view, after), len(view.unseen))))
    return end.is_won, moves, forecasts


def fitted(features, outcomes):
    """Logistic regression, by Newton's method."""
    curve = np.zeros(features.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-features @ curve))
        slope = (features.T * chances * (1 - chances)) @ features + np.eye(len(curve))
        curve += np.linalg.solve(slope, features.T @ (outcomes - chances) - curve)
    return curve


def print_tenths(chances, outcomes):
    tenths = np.array_split(np.argsort(chances, kind="stable"), 10)
    pairs = [(100 * chances[tenth].mean(), 100 * outcomes[tenth].mean()) for tenth in tenths]
    print("  stated/won by tenths:", " ".join(f"{stated:.0f}/{won:.0f}" for stated, won in pairs))
    print(f"  worst tenth: {max(abs(stated - won) for stated, won in pairs):.1f} points")


def review_time(position, moves):
    """CPU seconds for `choices` and `chance_after` at each move: in all, and at the slowest."""
    times, seen = [0], False
    for move in moves:
        start, seen = process_time(), seen or not position.stock
        choices(position, stock_seen=seen)
        chance_after(position, [move], stock_seen=seen)
        times.append(process_time() - start)
        position = apply(position, move)
    return sum(times), max(times)


@click.command()
@with_rules
@click.option("--deals", default=500)
@click.option("--fit", is_flag=True)
def main(rules, deals, fit):
    use_solver_cache()
    warm_up_odds(rules)
    first, start = FIRST_FITTED if fit else 1, process_time()
    games = [played(rules, number) for number in range(first, first + deals)]
    share, seconds = np.mean([won for won, *_ in games]), (process_time() - start) / deals
    print(
        f"{rules_id(rules)}: {share:.1%} of {deals} won, give or take "
        f"{196 * sqrt(share * (1 - share) / deals):.1f}; {seconds:.2f} s a game; "
        f"longest {max(len(moves) for _, moves, _ in games)} moves"
    )
    rows = np.array([(won, *forecast) for won, _, forecasts in games for forecast in forecasts])
    if len(rows) and fit:
        curve = fitted(rows[:, 2:], rows[:, 0])
        print("  curve:", tuple(curve.round(2).tolist()))
        print_tenths(1 / (1 + np.exp(-rows[:, 2:] @ curve)), rows[:, 0])
    elif len(rows):
        print_tenths(rows[:, 1], rows[:, 0])
    reviews = [review_time(deal(rules, first + n), moves[:150]) for n, (_, moves, _) in enumerate(games[:5])]
    whole, single = np.max(reviews, axis=0)
    print(f"  reviews of 5 games, up to 150 moves: at most {whole:.1f} s, and {single:.2f} s for a move")


if __name__ == "__main__":
    main()
