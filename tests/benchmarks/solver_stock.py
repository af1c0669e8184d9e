"""Klondike, Forty Thieves and Spider, with one second of CPU for each deal, or two with four suits.

    python -m tests.benchmarks.solver_stock [GAME...]

It takes about four minutes.
"""

import sys
from collections import Counter
from math import sqrt
from statistics import mean, quantiles
from time import process_time

from cardsite.config.solver_cache import use_solver_cache
from games.engine import deal, rules_for
from games.engine.catalogue import GAMES
from games.solver import solve, warm_up
from tests.positions import rules_id

# As published by Blake and Gent.
DRAW_3_WINNABLE = 0.81945
NO_LIMIT = 10**9


def sample(rules, deals, seconds=1):
    warm_up(rules)
    verdicts, times, lengths = Counter(), [], []
    for number in range(1, deals + 1):
        position, start = deal(rules, number), process_time()
        result = solve(position, budget=NO_LIMIT, stop=lambda end=start + seconds: process_time() > end)
        times.append(1000 * (process_time() - start))
        verdicts[str(result.verdict)] += 1
        lengths += [len(result.moves)] if result.moves else []
    print(
        f"{rules_id(rules)} 1 to {deals:,}: {dict(verdicts)}; {1 - verdicts['unknown'] / deals:.1%} decided"
    )
    cuts = quantiles(times, n=20)
    print(
        f"  median {cuts[9]:.0f} ms, 95th percentile {cuts[18]:.0f} ms; mean line {mean(lengths):.0f} moves"
    )
    return verdicts


def compare(verdicts, share):
    deals = verdicts.total()
    least, most = verdicts["winnable"] / deals, 1 - verdicts["impossible"] / deals
    margin = 1.96 * sqrt(share * (1 - share) / deals)
    agrees = least <= share + margin and most >= share - margin
    print(f"  winnable {least:.1%} to {most:.1%}; published {share:.1%}, give or take {margin:.1%} ", end="")
    print(f"in a sample of this size: {'agrees' if agrees else 'DISAGREES'}")


def main():
    use_solver_cache()
    wanted = sys.argv[1:] or GAMES
    if "klondike" in wanted:
        compare(sample(rules_for("klondike", draw=3), 1000), DRAW_3_WINNABLE)
        sample(rules_for("klondike", draw=1), 1000)
    if "forty-thieves" in wanted:
        sample(rules_for("forty-thieves"), 200)
    if "spider" in wanted:
        for suits in (1, 2, 4):
            sample(rules_for("spider", suits=suits), 200, seconds=2 if suits == 4 else 1)


if __name__ == "__main__":
    main()
