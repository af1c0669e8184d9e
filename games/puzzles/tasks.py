"""Keeping a supply of puzzles that nobody has tried."""

from random import Random
from time import monotonic

from games.background import queues
from games.deals import dealing
from games.engine.catalogue import options_key
from games.formats import write_moves
from games.models import Puzzle

from . import making, ratings

UNTRIED = 30
# So few that more are made before anything else.
SCARCE = 5
SECONDS_A_TASK = 1


def untried() -> int:
    return Puzzle.objects.filter(tries=None).count()


@queues.long.task()
def make_puzzle() -> None:
    random, deadline = Random(), monotonic() + SECONDS_A_TASK
    while untried() < UNTRIED:
        position = making.played_position(random, by_players=random.random() < 0.5)
        if found := position and making.puzzle_in(position, random):
            store(found)
        if found or monotonic() > deadline:
            return


def store(found: making.Found) -> Puzzle:
    position, goal, answer = found
    fields = {
        "options": options_key(position.rules),
        "goal_key": goal.key,
        "answer": write_moves(answer, position),
        **ratings.first_guess(goal.moves),
    }
    return Puzzle.objects.get_or_create(fields, deal=dealing.from_board(position))[0]


@queues.every(2, "supply")
def keep_supplied() -> None:
    if (ready := untried()) < UNTRIED and queues.long.pending_count() < 3:
        make_puzzle(priority=int(ready < SCARCE))
