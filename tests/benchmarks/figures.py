"""Measure the games, and write games/engine/figures.json: python -m tests.benchmarks.figures [GAME...]

Each part of each game is stored as soon as it is measured. A part that has had as much time as is now asked
for is passed over, so a stopped run goes on where it was, and a new game is measured alone.
"""

import argparse
import json
from functools import lru_cache
from itertools import count
from statistics import fmean, median, median_high
from time import process_time

import tests.sandbox  # noqa: F401
from cardsite.process.startup import start_django
from games.engine import Kind, deal, figures
from games.engine.catalogue import GAMES, every_rules, full_key
from games.engine.moves import apply, every_move, shape
from games.solver import Verdict, solve, warm_up
from games.solver.survey import solve_within
from tests.benchmarks.lessons import lesson
from tests.benchmarks.solver_odds import calibration

# The bands are judged on other deals than set them. The solver is tuned on others again.
FIRST_DEAL = 200_001
SECONDS_A_DEAL, SECONDS_FOR_PAR = 0.25, 0.3
MOST_DEALS = 10_000
# A sample that is still too small when its time is up goes on, for at most this many times as long.
OVERTIME = 5
# The per cent of deals that can be won, from Blake and Gent, "The Winnability of Klondike Solitaire and Many
# Other Patience Games". They check the rules as well as the solver, so these games get a larger sample.
PUBLISHED = {
    "beleaguered-castle": 68.2,
    "black-hole": 86.9,
    "canfield": 71.2,
    "easthaven": 82.8,
    "gaps?redeals=0": 86,
    "golf": 45.1,
    "king-albert": 68.5,
    "klondike?draw=3": 81.9,
    "seahaven-towers": 89.3,
    "streets-and-alleys": 51.2,
}
FEWEST_DEALS, FEWEST_IF_PUBLISHED = 100, 1000


def within(seconds):
    """A test of whether so much of the processor's time has gone since now."""
    end = process_time() + seconds
    return lambda: process_time() >= end


@lru_cache(MOST_DEALS)
def verdict(rules, number):
    return solve_within(deal(rules, number), None, SECONDS_A_DEAL).verdict


def sample(measure, seconds, fewest):
    """The measures of one deal after another, for this long. None leaves a deal out."""
    found, is_time, is_late = [], within(seconds), within(OVERTIME * seconds)
    for number in count(FIRST_DEAL):
        if is_late() or len(found) == MOST_DEALS or (is_time() and len(found) >= fewest):
            break
        if (value := measure(number)) is not None:
            found.append(value)
    return found


def of_winnable(rules, measure):
    return lambda number: measure(deal(rules, number)) if verdict(rules, number) is Verdict.WINNABLE else None


def winnable(rules, seconds):
    """How many deals the solver won, seeing every card, and how many it could not decide."""
    fewest = FEWEST_IF_PUBLISHED if full_key(rules) in PUBLISHED else FEWEST_DEALS
    verdicts, is_time = [], within(seconds)
    while len(verdicts) < (fewest if is_time() else MOST_DEALS):
        verdicts.append(verdict(rules, 1 + len(verdicts)))
    won, undecided = map(verdicts.count, (Verdict.WINNABLE, Verdict.UNKNOWN))
    return {"deals": len(verdicts), "won": won, "undecided": undecided}


def par(rules, seconds):
    """The moves of a short win, and how many there were to choose from at each."""

    def measure(position):
        moves, choices = solve(position, short=True, stop=within(SECONDS_A_DEAL + SECONDS_FOR_PAR)).moves, []
        for move in moves:
            onward = (each for each in every_move(position) if each.source.kind is not Kind.FOUNDATION)
            choices.append(len({shape(apply(position, each)) for each in onward} - {shape(position)}))
            position = apply(position, move)
        return (len(moves), fmean(choices)) if moves else None

    wins = sample(of_winnable(rules, measure), seconds / 3, fewest=5)
    if not wins:
        return {"deals": 0}
    moves, choices = zip(*wins, strict=True)
    return {"deals": len(wins), "moves": round(median(moves)), "choices": round(fmean(choices), 1)}


def ease(rules, seconds):
    """The ease at which medium begins, and at which easy begins: the thirds of the winnable deals."""
    from games.coach import difficulty

    eases = sample(of_winnable(rules, difficulty.ease), seconds, fewest=24)
    return {"deals": len(eases)} | thirds([round(each, 1) for each in eases])


def thirds(eases):
    """Where most deals are equally easy, the rest are halved. Empty if a band would have no deal."""
    if len(eases) < 9:
        return {}
    medium, easy = sorted(eases)[len(eases) // 3], sorted(eases)[2 * len(eases) // 3]
    if medium == easy:
        medium = median_high([each for each in eases if each < easy] or [easy])
    return {"medium": medium, "easy": easy} if min(eases) < medium < easy else {}


PARTS = {"winnable": winnable, "par": par, "ease": ease, "lesson": lesson, "calibration": calibration}


def store(rules, part, values):
    """Change one part of one game, and leave the rest. Each part has a line, so that two runs merge."""
    stored = json.loads(figures.FILE.read_text())
    stored.setdefault(full_key(rules), {})[part] = values
    games = (
        f'"{key}": {{\n' + ",\n".join(f'  "{name}": {json.dumps(parts[name])}' for name in sorted(parts))
        for key, parts in sorted(stored.items())
    )
    written = figures.FILE.with_suffix(".new")
    written.write_text("{\n" + "\n},\n".join(games) + "\n}\n}\n")
    written.replace(figures.FILE)


def measure(chosen, parts, seconds, again=False):
    for rules in chosen:
        for part in parts:
            if again or figures.measured(rules, part).get("seconds", 0) < seconds:
                warm_up(rules)
                if values := PARTS[part](rules, seconds):
                    store(rules, part, values | {"seconds": seconds})
                    print(full_key(rules), part, values, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help="by default, all")
    parser.add_argument("--part", action="append", choices=PARTS, help="by default, all")
    parser.add_argument("--seconds", type=int, default=3, help="of the processor, for each part of each game")
    parser.add_argument("--again", action="store_true", help="after a change to a game or the solver")
    arguments = parser.parse_args()
    if unknown := set(arguments.games) - set(GAMES):
        parser.error(f"no game is called {', '.join(sorted(unknown))}")
    start_django()
    chosen = [rules for rules in every_rules() if rules.key in (arguments.games or GAMES)]
    measure(chosen, arguments.part or PARTS, arguments.seconds, arguments.again)
