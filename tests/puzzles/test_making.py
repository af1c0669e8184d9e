from functools import reduce
from random import Random

import pytest

from games.deals import daily
from games.deals.lookalikes import Board
from games.engine import Kind, deal, legal_moves, play, rules_for
from games.engine.catalogue import every_rules
from games.engine.goals import Aim, Goal, aims_of
from games.models import Errand, Puzzle, Win
from games.puzzles import choosing, making, tasks
from games.solver import Verdict, solve
from tests.lines import WINS
from tests.positions import arranged, cards
from tests.seat import Seat


def fewest_moves(start, goal):
    """By trying every move of the engine, level by level."""

    def state(position):
        return (
            position.piles
            if position.rules.stock
            else (
                frozenset(position.columns),
                frozenset(position.of(Kind.CELL)),
                position.of(Kind.RESERVE),
                position.of(Kind.FOUNDATION),
            )
        )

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


def check(key, aim, count):
    random, goals = Random(0), []
    for _ in range(200 * count):
        if found := making.puzzle_in(making.won_game(choosing.games()[key], random), aim, random):
            position, goal, answer = found
            end = reduce(play, answer, position)
            assert 3 <= fewest_moves(position, goal) == goal.moves == len(answer) <= 8
            assert (goal.aim, goal.is_met(position), goal.is_met(end)) == (aim, False, True)
            assert solve(end).verdict is Verdict.WINNABLE
            assert Goal.from_key(goal.key) == goal
            if len(goals := [*goals, goal]) == count:
                return
    pytest.fail(f"Only {len(goals)} were found.")


@pytest.mark.parametrize(
    ("key", "aim"), [("freecell", Aim.CARD_HOME), ("black-hole", Aim.WIN), ("gaps", Aim.CARD_IN_PLACE)]
)
def test_a_plain_search_confirms_a_few_puzzles(key, aim):
    check(key, aim, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "aim"), [(key, aim) for key, rules in choosing.games().items() for aim in aims_of(rules)]
)
def test_every_goal_that_is_offered_can_be_made(key, aim):
    check(key, aim, 2)


def test_every_game_with_all_cards_in_view_has_goals_that_suit_it():
    games = choosing.games()
    assert set(games) == {rules.key for rules in every_rules() if not rules.hides_cards}
    assert (games["freecell"], games["gaps"]) == (rules_for("freecell"), rules_for("gaps", redeals=0))
    offered = {
        key: " ".join(aims_of(games[key]))
        for key in ("freecell", "cruel", "black-hole", "simple-simon", "gaps")
    }
    assert offered == {
        "freecell": "home space",
        "cruel": "home",
        "black-hole": "home win",
        "simple-simon": "run space",
        "gaps": "place",
    }


def test_plain_digging_is_no_puzzle():
    position = arranged(rules_for("freecell"), "AH 9C 5C", fill=True)
    assert making.greedy_play_solves(position, Goal(Aim.CARD_HOME, 3, *cards("AH")))
    assert not making.greedy_play_solves(position, Goal(Aim.CARD_HOME, 2, *cards("AH")))


def test_no_position_comes_from_an_open_daily(db):
    Seat("/bakers-game/2/").play(WINS["bakers-game", 2])
    win = Win.objects.get()
    assert making.won_game(win.rules, Random(1), by_players=True)[-1].is_won
    daily.fix(daily.today(), win.rules, win.deal, checked=True)
    assert making.won_game(win.rules, Random(1), by_players=True) == []


def test_puzzles_are_made_only_of_the_kind_that_is_asked_for(coach, client, monkeypatch):
    monkeypatch.setattr(tasks, "ENOUGH", 1)
    assert coach.work() == []
    for _ in range(2):
        waiting = client.get("/puzzles/next/?game=black-hole&goal=home")
    assert ("making a new Black Hole puzzle" in waiting.text, waiting["Refresh"]) == (True, "2")
    assert Errand.objects.count() == 1
    while coach.work():
        pass
    puzzle = Puzzle.objects.get()
    assert (puzzle.rules.key, puzzle.goal.aim) == ("black-hole", Aim.CARD_HOME)
    assert client.get("/puzzles/next/?game=black-hole&goal=home").url == puzzle.get_absolute_url()
    assert not Errand.objects.exists()
    assert "Solved!" in Seat(puzzle.get_absolute_url()).play(puzzle.answer).html


def test_a_puzzle_in_a_pattern_withholds_only_positions_near_it():
    rules = rules_for("gaps", redeals=0)
    own, other = deal(rules, 1), deal(rules, 2)
    assert Board(play(own, legal_moves(own)[0])).is_near(own)
    assert not Board(other).is_near(own)
