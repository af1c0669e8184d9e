from functools import reduce
from random import Random

import pytest

from games.deals import daily
from games.engine import Kind, legal_moves, play, rules_for
from games.engine.goals import Aim, Goal
from games.models import Puzzle, Win
from games.puzzles import making, tasks
from games.solver import Verdict, solve
from tests.lines import WINS
from tests.positions import arranged, cards
from tests.seat import Seat


def fewest_moves(start, goal):
    """By trying every move of the engine, level by level."""

    def state(position):
        return frozenset(position.columns), frozenset(position.of(Kind.CELL))

    level, seen = [start], {state(start)}
    for count in range(1, goal.moves + 1):
        reached = []
        for position in level:
            for move in legal_moves(position):
                if goal.is_met(after := play(position, move)):
                    return count
                if state(after) not in seen:
                    seen.add(state(after))
                    reached.append(after)
        level = reached
    return None


def check(seed, count):
    random, goals = Random(seed), []
    while len(goals) < count:
        position = making.played_position(random)
        if found := position and making.puzzle_in(position, random):
            end = reduce(play, found.answer, position)
            assert 3 <= fewest_moves(position, found.goal) == found.goal.moves == len(found.answer) <= 8
            assert (found.goal.is_met(position), found.goal.is_met(end)) == (False, True)
            assert solve(end).verdict is Verdict.WINNABLE
            goals.append(found.goal)
    return goals


def test_a_plain_search_confirms_a_few_puzzles():
    check(0, 5)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 5))
def test_a_plain_search_confirms_200_puzzles(seed):
    goals = check(seed, 50)
    assert len({goal.moves for goal in goals}) >= 4
    assert {Aim.CARD_HOME, Aim.EMPTY_COLUMN} <= {goal.aim for goal in goals}


def test_plain_digging_is_no_puzzle():
    position = arranged(rules_for("freecell"), "AH 9C 5C", fill=True)
    assert making.greedy_play_solves(position, Goal(Aim.CARD_HOME, 3, *cards("AH")))
    assert not making.greedy_play_solves(position, Goal(Aim.CARD_HOME, 2, *cards("AH")))


def test_no_position_comes_from_an_open_daily(db):
    Seat("/bakers-game/2/").play(WINS["bakers-game", 2])
    assert making.played_position(Random(1), by_players=True).rules.key == "bakers-game"
    win = Win.objects.get()
    daily.fix(daily.today(), win.rules, win.deal, checked=True)
    assert making.played_position(Random(1), by_players=True) is None


def test_the_worker_makes_puzzles_until_there_are_enough(coach, monkeypatch):
    monkeypatch.setattr(tasks, "UNTRIED", 1)
    while tasks.keep_supplied() or coach.step():
        pass
    assert Puzzle.objects.count() == 1
