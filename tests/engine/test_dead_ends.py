"""In every game, "No moves left" is said when play only goes to and fro, and at no other time."""

from random import Random

import pytest

from games.engine import TURN, Kind, deal
from games.engine.catalogue import GAMES
from games.engine.dead_ends import is_stuck
from games.engine.moves import apply, every_move, shape

MOST = 300


def played_out(rules, seed):
    """Where random play ends, if it never repeats a position or takes a card back from home."""
    random, position = Random(seed), deal(rules, seed)
    seen = {shape(position)}
    while len(seen) < 250:
        moves = [move for move in every_move(position) if move.source.kind is not Kind.FOUNDATION]
        moves.sort(key=lambda move: (move == TURN, not move.goes_home, random.random()))
        onward = (apply(position, move) for move in moves)
        if not (after := next((each for each in onward if shape(each) not in seen), None)):
            break
        seen.add(shape(position := after))
    return position


def only_goes_round(start):
    """Whether no move gains, and all lead into one round of positions. None where there are too many."""

    def gains(position):
        return sum(map(len, position.of(Kind.FOUNDATION))), -sum(position.face_down), position.is_won

    positions, leads_to = [start], {shape(start): set()}
    for here in positions:
        for move in every_move(here):
            if gains(after := apply(here, move)) > gains(start):
                return False
            leads_to[shape(here)].add(key := shape(after))
            if key not in leads_to:
                leads_to[key] = set()
                positions.append(after)
        if len(positions) > MOST:
            return None
    # A stock that comes round again need not come back to this very point of it.
    comes_round = start.rules.draw and start.redeals is None
    while comes_round and start.can_turn and start.stock:
        start = apply(start, TURN)
    returning = {shape(apply(start, TURN) if comes_round and start.can_turn else start)}
    while more := {key for key, onward in leads_to.items() if onward & returning} - returning:
        returning |= more
    return len(returning) == len(leads_to)


def check(rules, seeds):
    for seed in seeds:
        position = played_out(rules, seed)
        if not position.is_won and (truth := only_goes_round(position)) is not None:
            assert is_stuck(position, most=MOST) == truth, (seed, position)
            assert is_stuck(position) in (truth, None)


@pytest.mark.parametrize("key", GAMES)
def test_a_search_of_every_move_agrees(key):
    check(GAMES[key], (1, 2))


@pytest.mark.slow
@pytest.mark.parametrize("key", GAMES)
def test_a_search_of_every_move_agrees_in_many_games(key):
    check(GAMES[key], range(3, 18))
