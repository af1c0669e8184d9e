"""The solver's table of speed, with a second of CPU for each deal: python -m tests.benchmarks.solver_table

It takes about a quarter of an hour; --deals and --only make it shorter. With --verdicts FOLDER, it fails if a
verdict differs from that in the folder's GAME.tsv. The weights were tuned on other deals.
"""

import argparse
import csv
import resource
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import mean, quantiles
from time import process_time

from cardsite.config.solver_cache import use_solver_cache
from games.engine import deal
from games.engine.catalogue import GAMES, rules_from_key
from games.solver import Verdict, odds
from games.solver.search.loop import EXHAUSTED, WON
from games.solver.solving import family_for, general_for
from games.solver.survey import NO_LIMIT, solve_within
from tests.benchmarks import solver_odds

# How many of deals 1 to 100 Solvitaire's exact search decided, in a second each on a like machine.
SOLVITAIRE = {
    "beleaguered-castle": 60,
    "streets-and-alleys": 59,
    "bakers-dozen": 22,
    "king-albert": 62,
    "flower-garden": 13,
    "easthaven": 62,
    "westcliff": 41,
    "canfield": 91,
    "golf": 63,
    "black-hole": 85,
}
_OTHERS = """seahaven-towers penguin yukon russian alaska scorpion wasp australian-patience whitehead
agnes-sorel double-klondike simple-simon cruel spiderette gypsy forty-and-eight josephine"""
WITH_VERDICTS = [*SOLVITAIRE, *_OTHERS.split()]
PEER_GAMES = ("seahaven-towers", "beleaguered-castle", "streets-and-alleys")
OWN_GAMES = "freecell bakers-game eight-off seahaven-towers klondike klondike?draw=3 tripeaks"
PEER_WAYS, PEER_STATES = ("", "-l lg"), 300_000


def rules_of(key):
    return rules_from_key(*key.partition("?")[::2])


@cache
def verdicts(key, deals):
    rules, start = rules_of(key), process_time()
    results = [solve_within(deal(rules, number), None, 1) for number in range(1, deals + 1)]
    counts = Counter(str(result.verdict) for result in results)
    length = mean([len(result.moves) for result in results if result.moves] or [0])
    print(f"  {key}: {dict(counts)}, {length:.0f} moves, {process_time() - start:.1f} s", file=sys.stderr)
    return [result.verdict for result in results]


def won(key, deals):
    return verdicts(key, deals).count(Verdict.WINNABLE) / deals


def decided(key, deals):
    return 1 - verdicts(key, deals).count(Verdict.UNKNOWN) / deals


def each(measure, keys, scale=1):
    return lambda deals: "; ".join(f"{measure(key, scale * deals):.1%}" for key in keys.split())


def beside_solvitaire(deals):
    behind = [key for key, theirs in SOLVITAIRE.items() if round(100 * decided(key, deals)) < theirs]
    return (
        f"{mean(decided(key, deals) for key in SOLVITAIRE):.1%}; behind it in {', '.join(behind) or 'none'}"
    )


def peer_seconds(position, way):
    """What fc-solve takes to win, start-up included, or None."""
    command = f"fc-solve -g {position.rules.key.replace('-', '_')} {way} -mi {PEER_STATES}".split()
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output = subprocess.run(command, input=f"{position}\n", capture_output=True, text=True).stdout
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return seconds if "This game is solveable" in output else None


def search_seconds(position, family=None):
    """What a search takes to decide, up to a second. The engine's replay is left out: the peer has none."""
    family, start = family or family_for(position.rules), process_time()

    def is_late():
        return process_time() > start + 1

    with family.tables() as search:
        family.load(search, position)
        for attempt in family.attempts(position.rules):
            outcome = family.run(search, attempt, NO_LIMIT, is_late)
            if outcome == EXHAUSTED or (outcome == WON and not attempt.relaxed) or is_late():
                break
    return process_time() - start


def beside_general(key, deals):
    """How many times as fast a family's own search is. A first deal, not counted, loads each."""
    rules, times = rules_of(key), []
    for family in (general_for(rules), family_for(rules)):
        search_seconds(deal(rules, deals + 1), family)
        times.append(sum(search_seconds(deal(rules, number), family) for number in range(1, deals + 1)))
    return f"{times[0] / times[1]:.1f} times"


def times_as_fast(key, deals):
    """Against the peer's quicker way, on the deals that both win. Its least time is taken off as start-up."""
    numbers = [n for n, verdict in enumerate(verdicts(key, deals), 1) if verdict is Verdict.WINNABLE]
    ours, ratios = (
        {position: search_seconds(position) for position in (deal(GAMES[key], n) for n in numbers)},
        [],
    )
    for way in PEER_WAYS:
        theirs = {position: seconds for position in ours if (seconds := peer_seconds(position, way))}
        ratios.append((mean(theirs.values()) - min(theirs.values())) / mean(map(ours.get, theirs)))
    return f"{min(ratios):.1f} times"


def won_without_peeking(deals):
    odds.warm_up_odds(rules := rules_of("klondike?draw=3"))
    return f"{mean(solver_odds.is_won(rules, number) for number in range(1, 10 * deals + 1)):.1%}"


def first_hint(deals):
    worst = {}
    for key, rules in GAMES.items():
        odds.warm_up_odds(rules)
        times = [solver_odds.first_hint_seconds(rules, number) for number in range(1, deals // 5 + 2)]
        worst[key] = quantiles(times, n=20, method="inclusive")[-1]
    slowest = max(worst, key=worst.get)
    return f"{worst[slowest]:.2f} s, in {slowest}"


ROWS = {
    "all": (
        "Decided, of 27 games with verdicts from other solvers",
        lambda deals: f"{mean(decided(key, deals) for key in WITH_VERDICTS):.1%}",
    ),
    "ten": ("Decided, of the ten that Solvitaire plays (it: 56%)", beside_solvitaire),
    "golf": ("Decided: Golf; Black Hole", each(decided, "golf black-hole")),
    "rows": ("Won: Spiderette; Gypsy", each(won, "spiderette gypsy")),
    "waste": ("Won: Forty and Eight; Josephine", each(won, "forty-and-eight josephine")),
    "others": (
        "Decided: La Belle Lucie; Gaps; Aces Up; Monte Carlo; Calculation",
        each(decided, "la-belle-lucie gaps aces-up monte-carlo calculation"),
    ),
    "peer": (
        "Seahaven; Beleaguered Castle; Streets and Alleys: speed to a win, beside fc-solve",
        lambda deals: "; ".join(times_as_fast(key, deals) for key in PEER_GAMES),
    ),
    "own": (
        "FreeCell; Baker's Game; Eight Off; Seahaven; Klondike draw 1; draw 3; TriPeaks: "
        "speed beside the general search",
        lambda deals: "; ".join(beside_general(key, deals) for key in OWN_GAMES.split()),
    ),
    "thieves": ("Won: Forty Thieves, twice the deals", each(won, "forty-thieves", 2)),
    "spider": (
        "Won: Spider with 1; 2; 4 suits, twice the deals",
        each(won, "spider spider?suits=2 spider?suits=4", 2),
    ),
    "klondike": (
        "Decided: Klondike draw 1; draw 3, ten times the deals",
        each(decided, "klondike klondike?draw=3", 10),
    ),
    "fair": ("Klondike draw 3, won without peeking, ten times the deals", won_without_peeking),
    "hint": ("A first hint in the slowest game, 95th percentile", first_hint),
}


def differences(folder, deals):
    for key in WITH_VERDICTS:
        rows = csv.DictReader((folder / f"{key}.tsv").read_text().splitlines(), delimiter="\t")
        for row, verdict in zip(rows, verdicts(key, deals), strict=False):
            if Verdict.UNKNOWN not in (verdict, row["verdict"]) and verdict != row["verdict"]:
                yield f"{key} {row['deal']}: {verdict}, not {row['verdict']}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100, help="of each game")
    parser.add_argument("--only", nargs="+", choices=ROWS, default=ROWS)
    parser.add_argument("--verdicts", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    use_solver_cache()
    for label, measure in map(ROWS.get, arguments.only):
        print(f"| {label} | {measure(arguments.deals)} |", flush=True)
    if arguments.verdicts:
        wrong = list(differences(arguments.verdicts, arguments.deals))
        sys.exit("\n".join(wrong) if wrong else print("No verdict differs."))


if __name__ == "__main__":
    main()
