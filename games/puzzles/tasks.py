"""Making puzzles of the kinds that people ask for. While nobody asks, nothing runs."""

from random import Random
from time import thread_time

from games.background import errands, queues
from games.deals import dealing
from games.engine.catalogue import options_key
from games.engine.goals import Aim, aims_of
from games.formats import write_moves
from games.models import Errand, Player, Puzzle

from . import choosing, making, ratings

# More are made when a player has fewer than this left to try, so that there is a choice of strengths.
ENOUGH = 8
# An order is worked at in rounds, between which others have their turn, and is then dropped.
SECONDS_A_ROUND, ROUNDS = 1, 60


def restock(player: Player, kind: choosing.Kind) -> None:
    order(kind, ENOUGH - choosing.untried_by(player, kind)[:ENOUGH].count())


def order(kind: choosing.Kind, count: int) -> None:
    """Have so many made, unless some of this kind are being made already."""
    asked = [kind.rules.key, kind.aim or ""]
    under_way = Errand.objects.filter(name=make_puzzles.__name__).values_list("arguments", flat=True)
    if count > 0 and all(arguments[:2] != asked for arguments, _ in under_way):
        make_puzzles(kind.rules.key, kind.aim or "", count, ROUNDS)


@errands.errand(queues.long)
def make_puzzles(game: str, aim: str, count: int, rounds: int) -> None:
    rules, random, deadline = choosing.games()[game], Random(), thread_time() + SECONDS_A_ROUND
    while count and thread_time() < deadline:
        won = making.won_game(rules, random, by_players=random.random() < 0.5)
        if found := making.puzzle_in(won, Aim(aim) if aim else random.choice(aims_of(rules)), random):
            store(found)
            count -= 1
    if count and rounds > 1:
        make_puzzles(game, aim, count, rounds - 1)


def store(found: making.Found) -> Puzzle:
    position, goal, answer = found
    fields = {
        "options": options_key(position.rules),
        "goal_key": goal.key,
        "answer": write_moves(answer, position),
        **ratings.first_guess(goal.moves),
    }
    return Puzzle.objects.get_or_create(fields, deal=dealing.from_board(position))[0]
