"""The games with cells beside fc-solve (Debian's freecell-solver-bin), in CPU time on one process.

    python -m tests.benchmarks.solver_cells

The two programs take turns over the same deals. Start-up, the time for a single deal, is taken off each.
"""

import json
import re
import resource
import subprocess
import sys
from statistics import mean
from time import process_time

from cardsite.config.solver_cache import use_solver_cache
from games.engine import autoplay, deal, play, rules_for
from games.solver import solve, warm_up

PEER = "freecell-solver-range-parallel-solve"


def timed(command):
    """The output of a command, and the CPU seconds that it took."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output = subprocess.check_output(command.split(), text=True)
    return output, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def summary_command(game, first, last, jobs=1):
    return f"{sys.executable} -m cardsite solve {game} {first}-{last} --summary --json --jobs {jobs}"


def race(game, peer_options, deals, rounds):
    """Print both speeds. Returns our summaries, and the deals that the peer did not solve."""
    timed(summary_command(game, 1, 1))
    ours = theirs = 0
    summaries, unsolved = [], []
    for first in range(1, deals + 1, deals // rounds):
        last = first + deals // rounds - 1
        output, seconds = timed(summary_command(game, first, last))
        ours += seconds - timed(summary_command(game, 1, 1))[1]
        summaries.append(json.loads(output))
        output, seconds = timed(f"{PEER} {first} {last} {deals} {peer_options}")
        theirs += seconds - timed(f"{PEER} 1 1 1 {peer_options}")[1]
        unsolved += map(int, re.findall(r"Unsolved Board No\. (\d+)", output))
    speeds = f"{deals / ours:,.0f} deals a second; fc-solve {deals / theirs:,.0f}"
    print(f"{game} 1 to {deals:,}: {speeds}; {theirs / ours:.1f} times")
    return summaries, unsolved


def moves_by_hand(position, line):
    made = by_hand = 0
    while made < len(line):
        position, automatic = autoplay(play(position, line[made]), line[made])
        made, by_hand = made + 1 + len(automatic), by_hand + 1
    return by_hand


def short_lines(deals):
    rules, lengths, times = rules_for("freecell"), [], []
    warm_up(rules)
    for number in range(1, deals + 1):
        position, start = deal(rules, number), process_time()
        line = solve(position, short=True, stop=lambda end=start + 0.1: process_time() > end).moves
        times.append(process_time() - start)
        lengths.append((moves_by_hand(position, line), len(line)))
    by_hand, in_all = map(mean, zip(*lengths, strict=True))
    print(f"freecell 1 to {deals}, short, stopped at 100 ms: {by_hand:.1f} moves by hand, ", end="")
    print(f"{in_all:.1f} in all; mean {1000 * mean(times):.0f} ms")


def main():
    use_solver_cache()
    summaries, _ = race("freecell", "-l lg", 64_000, rounds=2)
    print(f"  mean length {mean(summary['mean_moves'] for summary in summaries):.1f} moves")
    summaries, unsolved = race("bakers-game", "-g bakers_game -to 01ABCDE -sp r:tf", 6000, rounds=1)
    impossible = [number for summary in summaries for number in summary["impossible_deals"]]
    if impossible != unsolved or any(summary["unknown"] for summary in summaries):
        sys.exit(f"The verdicts differ: {sorted(set(impossible) ^ set(unsolved))}")
    print(f"  the same {len(impossible):,} impossible deals")
    short_lines(200)


if __name__ == "__main__":
    main()
