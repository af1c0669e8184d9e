"""Whether easy, medium and hard differ: python -m tests.benchmarks.difficulty [--calibrate] [--deals N]

The bands are judged on other deals than those that set them, and by measures that did not set them.
"""

import argparse
from dataclasses import replace
from itertools import count, islice
from random import Random
from statistics import mean, median, quantiles

import tests.sandbox  # noqa: F401
from cardsite.process.startup import start_django

start_django()

from games.coach.difficulty import band, ease  # noqa: E402
from games.coach.simple_play import play_out  # noqa: E402
from games.engine import deal  # noqa: E402
from games.engine.catalogue import every_rules, options_key, options_label  # noqa: E402
from games.solver import solve  # noqa: E402

FIRST_TO_CALIBRATE, FIRST_TO_JUDGE = 500_001, 1
STATES = 300_000
FRESH_GAMES = 10


def winnable(rules, first, how_many):
    results = ((number, solve(deal(rules, number), budget=STATES)) for number in count(first))
    return islice(((number, result) for number, result in results if result.moves), how_many)


def calibrate(chosen, deals):
    for rules in chosen:
        eases = [ease(deal(rules, number)) for number, _ in winnable(rules, FIRST_TO_CALIBRATE, deals)]
        low, high = quantiles(eases, n=3)
        print(f'    ("{rules.key}", "{options_key(rules)}"): ({low:.1f}, {high:.1f}),', flush=True)


def cells_needed(rules, number):
    """The fewest with which the solver wins. Eight Off's deal fills four."""
    fewest = 52 - sum(rules.depths)
    wins = (
        n
        for n in range(fewest, rules.cells)
        if solve(deal(replace(rules, cells=n), number), budget=STATES).moves
    )
    return next(wins, rules.cells)


def measures(rules, number, result):
    opening, random = deal(rules, number), Random(number)
    ends = [play_out(opening, random) for _ in range(FRESH_GAMES)]
    return {
        "band": band(rules, ease(opening)),
        "won": mean(end.is_won for end in ends),
        "home": mean(100 * rules.progress(end) for end in ends),
        "cells": cells_needed(rules, number) if rules.cells else 0,
        "par": len(solve(opening, short=True).moves),
        "states": result.states,
    }


def judge(chosen, deals):
    print("| Game | Band | Deals | Simple play wins | Progress, % | Cells needed | Par | Median states |")
    for rules in chosen:
        title = ", ".join(filter(None, [rules.name, options_label(rules)]))
        rows = [measures(rules, *found) for found in winnable(rules, FIRST_TO_JUDGE, deals)]
        for name in ("easy", "medium", "hard"):
            if not (own := [row for row in rows if row["band"] == name]):
                continue
            won, home, cells, par = (mean(row[key] for row in own) for key in ("won", "home", "cells", "par"))
            states = median(row["states"] for row in own)
            print(
                f"| {title} | {name} | {len(own)} | {won:.0%} | {home:.0f} "
                f"| {f'{cells:.1f}' if rules.cells else ''} | {par:.0f} | {states:,.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calibrate", action="store_true", help="print the table of thirds")
    parser.add_argument("--deals", type=int, default=60, help="winnable deals for each choice of rules")
    parser.add_argument("games", nargs="*", help="by default, all")
    arguments = parser.parse_args()
    chosen = [rules for rules in every_rules() if rules.key in (arguments.games or [rules.key])]
    (calibrate if arguments.calibrate else judge)(chosen, arguments.deals)
