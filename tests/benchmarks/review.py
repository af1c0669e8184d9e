"""Does a review blame the right player? python -m tests.benchmarks.review [GAME...] [--losses N]

One player moves at random and one follows fair hints, on winnable deals, as New deal gives them.
Nothing is timed, so the machine need not be idle.
"""

import argparse
import os
import sys
from itertools import count, islice

from django.core.management import call_command
from django.test.utils import setup_test_environment

import tests.sandbox  # noqa: F401
from cardsite.process.startup import start_django
from games.engine import deal
from games.engine.catalogue import GAMES
from games.solver import Verdict, solve

start_django()

from games.background import consumers, presence  # noqa: E402
from tests.coach.players import at_random, blames, by_fair_hints, is_won_fairly, review_of_loss  # noqa: E402
from tests.worker import Coach  # noqa: E402

KEYS = ["klondike", "tripeaks", "pyramid", "spider", "yukon", "golf"]
# The shares of losses in which each player may be told of mistakes.
TARGETS = {"random": (at_random, 0.9, 1), "hints": (by_fair_hints, 0, 0.1)}


def losses(player, rules, options):
    openings = ((number, deal(rules, number)) for number in count(options.first))
    if player is by_fair_hints:
        # Playing at the table a game that will be won would take most of the time.
        openings = (each for each in openings if not is_won_fairly(each[1]))
    chosen = (each for each in openings if options.any_deal or is_winnable(each[1]))
    for number, opening in islice(chosen, 10 * options.losses):
        if told := review_of_loss(player, opening, number, Coach()):
            if options.stories:
                print(f"  #{number}: {told.story}", [moment.kind for moment in told.moments])
            yield told


def is_winnable(opening):
    return solve(opening, budget=200_000).verdict is Verdict.WINNABLE


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*", default=KEYS)
    parser.add_argument("--losses", type=int, default=30, help="for each game and player")
    parser.add_argument("--player", choices=TARGETS)
    parser.add_argument("--first", type=int, default=1, help="the first deal's number")
    parser.add_argument("--any-deal", action="store_true", help="impossible deals too")
    parser.add_argument("--stories", action="store_true", help="print each review's")
    options, met = parser.parse_args(), []
    sys.stdout.reconfigure(line_buffering=True)
    os.environ[presence.SUPERVISED] = "benchmark"
    setup_test_environment()
    call_command("migrate", verbosity=0)
    consumers.load_tasks()
    for key in options.games:
        for name in [options.player] if options.player else TARGETS:
            player, least, most = TARGETS[name]
            reviews = list(islice(losses(player, GAMES[key], options), options.losses))
            blamed, unlucky = sum(map(blames, reviews)), sum("luck" in each.story for each in reviews)
            print(
                f"{key}, {name}: told of mistakes in {blamed} of {len(reviews)} losses, of luck in {unlucky}"
            )
            met.append(least * len(reviews) <= blamed <= most * len(reviews))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
