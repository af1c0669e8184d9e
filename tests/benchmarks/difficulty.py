"""Whether easy, medium and hard differ: python -m tests.benchmarks.difficulty [--deals N]

The bands are judged on other deals than those that set them, and by measures that did not set them.
"""

import argparse
from itertools import count, islice
from random import Random
from statistics import mean, median

import tests.sandbox  # noqa: F401
from cardsite.process.startup import start_django

start_django()

from games.coach.difficulty import band, ease  # noqa: E402
from games.engine import Kind, deal  # noqa: E402
from games.engine.catalogue import every_rules, options_label  # noqa: E402
from games.solver import solve  # noqa: E402
from games.solver.simple_play import play_out  # noqa: E402

STATES = 300_000
FRESH_GAMES = 10


def winnable(rules, how_many):
    results = ((number, solve(deal(rules, number), budget=STATES)) for number in count(1))
    return islice(((number, result) for number, result in results if result.moves), how_many)


def cells_needed(rules, number):
    """The fewest with which the solver wins, counting those that the deal fills."""
    fewest, cells = rules.setting("filled"), rules.setting("cells")
    wins = (n for n in range(fewest, cells) if solve(deal(rules.but(cells=n), number), budget=STATES).moves)
    return next(wins, cells)


def measures(rules, number, result):
    opening, random = deal(rules, number), Random(number)
    ends = [play_out(opening, random) for _ in range(FRESH_GAMES)]
    return {
        "band": band(rules, ease(opening)),
        "won": mean(end.is_won for end in ends),
        "home": mean(100 * end.progress for end in ends),
        "cells": cells_needed(rules, number) if rules.piles_of[Kind.CELL] else 0,
        "par": len(solve(opening, short=True).moves),
        "states": result.states,
    }


def judge(chosen, deals):
    print("| Game | Band | Deals | Simple play wins | Progress, % | Cells needed | Par | Median states |")
    for rules in chosen:
        title = ", ".join(filter(None, [str(rules.name), options_label(rules)]))
        rows = [measures(rules, *found) for found in winnable(rules, deals)]
        for name in ("easy", "medium", "hard"):
            if not (own := [row for row in rows if row["band"] == name]):
                continue
            won, home, cells, par = (mean(row[key] for row in own) for key in ("won", "home", "cells", "par"))
            states = median(row["states"] for row in own)
            print(
                f"| {title} | {name} | {len(own)} | {won:.0%} | {home:.0f} "
                f"| {f'{cells:.1f}' if rules.piles_of[Kind.CELL] else ''} | {par:.0f} | {states:,.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=60, help="winnable deals for each choice of rules")
    parser.add_argument("games", nargs="*", help="by default, all")
    arguments = parser.parse_args()
    chosen = [rules for rules in every_rules() if rules.key in (arguments.games or [rules.key])]
    judge(chosen, arguments.deals)
