"""Pyramid and TriPeaks at the default budget, on numbered deals or on a file of decks with known verdicts.

    python -m tests.benchmarks.solver_patterns [--decks pyramid-tripeaks.tsv]

The file has a heading, then a row for each deck: `cards`, `pyramid` and `tripeaks`, between tabs.
"""

import csv
from collections import Counter
from statistics import mean, median
from time import process_time

import click

from cardsite.config.solver_cache import use_solver_cache
from games.engine import lay_out, rules_for, shuffled
from games.engine.cards import CARDS_BY_CODE
from games.solver import solve, warm_up


def timed(position, **options):
    start = process_time()
    return solve(position, **options), 1000 * (process_time() - start)


@click.command()
@click.option("--decks", type=click.File(encoding="utf-8"))
def main(decks):
    use_solver_cache()
    rows = list(csv.DictReader(decks, delimiter="\t")) if decks else []
    cards = [[CARDS_BY_CODE[code] for code in row["cards"].split()] for row in rows]
    for game in ("pyramid", "tripeaks"):
        warm_up(rules := rules_for(game))
        positions = [lay_out(rules, deck) for deck in cards or map(shuffled, range(1, 501))]
        results, times = zip(*map(timed, positions), strict=True)
        print(f"{game}: {dict(Counter(str(result.verdict) for result in results))}")
        if rows:
            wrong = sum(row[game] != result.verdict for row, result in zip(rows, results, strict=True))
            print(f"  {wrong} differ from the file")
        print(f"  mean {mean(times):.1f} ms, median {median(times):.1f}, worst {max(times):.0f}")
        print(f"  most states {max(result.states for result in results):,}")
        won = [(start, found) for start, found in zip(positions, results, strict=True) if found.moves][:40]
        short, times = zip(*(timed(start, short=True) for start, _ in won), strict=True)
        print(
            f"  first {len(won)} wins: {mean(len(found.moves) for _, found in won):.1f} moves; "
            f"short {mean(len(found.moves) for found in short):.1f}, in {mean(times):.0f} ms"
        )


if __name__ == "__main__":
    main()
