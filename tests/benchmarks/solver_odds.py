"""Play without peeking: the share of deals won, the CPU that it takes, and how true the stated chances are.

    python -m tests.benchmarks.solver_odds klondike --draw 3 --deals 2000

`calibration` is a part of tests/benchmarks/figures.py. Its curve changes no move.
"""

from itertools import count
from math import sqrt
from time import process_time

import click
import numpy as np

from cardsite.commands.arguments import with_rules
from cardsite.config.solver_cache import use_solver_cache
from games.engine import deal
from games.solver import odds
from games.solver.fair import sampled, scores
from games.solver.fair.calibration import curve_for, terms
from tests.positions import rules_id

FIRST_FITTED, FEWEST_FITTED, FOLDS = 200_001, 100, 5
# A curve is kept if its chances are this near the share won, and have this much less error than a constant.
MOST_GAP, LEAST_SKILL = 0.08, 0.03


def is_won(rules, number):
    return any(after.is_won for *_, after in odds.self_play(deal(rules, number)))


def first_hint_seconds(rules, number):
    start = process_time()
    odds.choices(deal(rules, number))
    return process_time() - start


def forecasts(rules, number):
    """A row for some of one game's choices: the deal, whether it was won, and what a curve weighs."""
    weighed, won, stride = [], False, 3 * rules.decks**2
    for index, (view, moves, after) in enumerate(odds.self_play(deal(rules, number)), number):
        won = after.is_won
        if view.unknowns and not index % stride and moves in sampled.ranked(view):
            weighed.append(terms(scores.score(view, moves), view.unknowns))
    return [(number, won, *each) for each in weighed], won


def stated(rows, curve):
    return 1 / (1 + np.exp(-rows[:, 2:] @ curve))


def fitted(rows, prior):
    """Logistic regression by Newton's method. A game counts once, and a few games leave it near `prior`."""
    curve, features, weight = np.array(prior, float), rows[:, 2:], len(set(rows[:, 0])) / len(rows)
    for _ in range(50):
        chances = stated(rows, curve)
        slope = weight * (features.T * chances * (1 - chances)) @ features + np.eye(len(curve)) / 4
        pull = weight * features.T @ (rows[:, 1] - chances) - (curve - prior) / 4
        curve += np.linalg.solve(slope, pull).clip(-0.5, 0.5)
    return curve


def gap_and_skill(chances, outcomes):
    """The mean gap between stated and won, over fifths of the forecasts; and Brier's skill score."""
    fifths = np.array_split(np.argsort(chances, kind="stable"), 5)
    gap = np.mean([abs(chances[fifth].mean() - outcomes[fifth].mean()) for fifth in fifths])
    skill = 1 - np.mean((chances - outcomes) ** 2) / outcomes.var() if outcomes.var() else 0
    return round(float(gap), 3), round(float(skill), 3)


def is_calibrated(chances, outcomes, most_gap=MOST_GAP):
    gap, skill = gap_and_skill(chances, outcomes)
    return gap <= most_gap and skill >= LEAST_SKILL


def calibration(rules, seconds):
    """The games won without peeking, and a curve if it holds on games that it was not fitted to."""
    if not rules.hides_cards:
        return None
    odds.warm_up_odds(rules)
    games, end = [], process_time() + seconds
    for number in count(FIRST_FITTED):
        if len(games) >= FEWEST_FITTED and process_time() > end:
            break
        games.append(forecasts(rules, number))
    rows, prior = np.array([row for rows, _ in games for row in rows]), curve_for(rules) or (0, 0, 1, 1)
    chances = np.zeros(len(rows))
    for fold in range(FOLDS):
        held = rows[:, 0] % FOLDS == fold
        chances[held] = stated(rows[held], fitted(rows[~held], prior))
    gap, skill = gap_and_skill(chances, rows[:, 1])
    found = {"deals": len(games), "won": sum(won for _, won in games), "gap": gap, "skill": skill}
    return found | (
        {"curve": fitted(rows, prior).round(2).tolist()} if is_calibrated(chances, rows[:, 1]) else {}
    )


@click.command()
@with_rules
@click.option("--first", default=1)
@click.option("--deals", default=500)
@click.option("--chances", is_flag=True, help="Check the stated chances too, which takes longer.")
def main(rules, first, deals, chances):
    use_solver_cache()
    odds.warm_up_odds(rules)
    numbers, start = range(first, first + deals), process_time()
    games = [forecasts(rules, number) if chances else ([], is_won(rules, number)) for number in numbers]
    share, seconds = np.mean([won for _, won in games]), (process_time() - start) / deals
    hint = np.percentile([first_hint_seconds(rules, number + deals) for number in numbers[:40]], 95)
    print(
        f"{rules_id(rules)}: {share:.1%} of {deals} won, give or take "
        f"{196 * sqrt(share * (1 - share) / deals):.1f}; {seconds:.2f} s a game; a first hint in {hint:.2f} s"
    )
    if chances and curve_for(rules):
        rows = np.array([row for rows, _ in games for row in rows])
        print("  gap {:.1%}, skill {:.2f}".format(*gap_and_skill(stated(rows, curve_for(rules)), rows[:, 1])))


if __name__ == "__main__":
    main()
