"""Simulated players, who play at the real table and then ask for a review."""

from random import Random

from games.coach import review
from games.engine import deal, legal_moves, rules_for
from games.engine.catalogue import options_key
from games.engine.moves import apply, shape
from games.engine.text import move_text
from games.solver import odds, solve
from tests.coach.asking import answer
from tests.seat import Seat

# The random player then gives up.
MOST_RANDOM_MOVES = 150


def at_random(seat, position, _coach, seed):
    """Any legal move that leads somewhere new."""
    random, seen = Random(seed), set()
    while len(seen) < MOST_RANDOM_MOVES and seat.state["status"] == "playing":
        seen.add(shape(position))
        if not (
            moves := [move for move in legal_moves(position) if shape(apply(position, move)) not in seen]
        ):
            return
        position = seat.play(move_text(random.choice(moves), position)).game.position


def by_fair_hints(seat, _position, coach, _seed):
    while seat.state["status"] == "playing" and "move" in (hint := answer(seat, coach)):
        seat.play(hint["move"])


def is_won_fairly(opening):
    """By the moves that fair hints give, with no table."""
    return any(after.is_won for *_, after in odds.self_play(opening))


def lost_by_fair_hints(key, coach, is_wanted=lambda seat: True, **options):
    """A seat at a winnable deal that fair hints have just lost. Which deal that is depends on the solver."""
    rules = rules_for(key, **options)
    for number in range(1, 100):
        opening = deal(rules, number)
        if not is_won_fairly(opening) and solve(opening).moves:
            seat = Seat(f"/{key}/{number}/?{options_key(rules)}")
            by_fair_hints(seat, opening, coach, number)
            if seat.state["status"] == "playing" and is_wanted(seat):
                return seat
    raise AssertionError("Fair hints lost none of these deals.")


def review_of(seat, coach):
    review.ask(seat.game)
    coach.work()
    return review.tell(seat.game)


def review_of_loss(player, opening, number, coach):
    """None if the player wins, or has no move."""
    seat = Seat(f"/{opening.rules.key}/{number}/")
    player(seat, opening, coach, number)
    if seat.state["status"] != "playing" or seat.state["version"] == "0":
        return None
    return review_of(seat.play("give-up"), coach)


def blames(told):
    """Whether the story, or any moment, speaks of a mistake."""
    return "mistake" in told.story or any(moment.kind in ("mistake", "slip") for moment in told.moments)
