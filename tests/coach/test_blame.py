"""A review says only what it has shown."""

from collections import defaultdict

import pytest

from games.coach import review
from games.engine import deal
from games.engine.catalogue import GAMES
from games.engine.moves import shape
from games.formats import check_solution
from games.models import Game, Job
from tests.coach.players import at_random, blames, lost_by_fair_hints, review_of, review_of_loss
from tests.seat import Seat


def only_turning(url, times, coach):
    seat = Seat(url).play("s")
    while seat.game.ply < times and seat.game.position.can_turn:
        seat.play("s")
    return review_of(seat.play("give-up"), coach)


@pytest.mark.parametrize(
    ("url", "times"),
    [("/tripeaks/3/", 23), ("/tripeaks/4/", 23), ("/klondike/5/?passes=3", 74), ("/spider/1/", 5)],
)
@pytest.mark.slow
def test_only_turning_the_stock_is_not_bad_luck(coach, url, times):
    told = only_turning(url, times, coach)
    assert ("mistake" in told.story, "luck" in told.story) == (True, False)
    assert "luck" not in [moment.kind for moment in told.moments]


@pytest.mark.parametrize(("url", "times"), [("/pyramid/1/", 74), ("/klondike/3/?draw=3", 20)])
def test_a_position_has_one_value(coach, url, times):
    told, said = only_turning(url, times, coach), defaultdict(set)
    for point in told.points:
        said[shape(point.position)].add(point.value)
    assert {len(values) for values in said.values()} == {1}
    assert not any(" in 10" in moment.words for moment in told.moments)


@pytest.mark.parametrize(("key", "number"), [("golf", 2), ("tripeaks", 2), ("yukon", 3)])
def test_random_play_is_told_of_mistakes_and_of_the_move_that_lost(coach, key, number):
    told = review_of_loss(at_random, deal(GAMES[key], number), number, coach)
    assert (blames(told), told.first_lost) == (True, told.last_winnable + 1)
    [losing] = [moment for moment in told.moments if moment.turn.ply == told.last_winnable]
    assert told.story.startswith(f"After move {losing.turn.at + 1}, ")
    assert check_solution(told.winning_line(told.last_winnable), losing.turn.position).won


def test_following_fair_hints_and_losing_is_bad_luck(coach):
    told = review_of(lost_by_fair_hints("golf", coach).play("give-up"), coach)
    assert (blames(told), "bad luck" in told.story) == (False, True)
    assert "lost" in [moment.kind for moment in told.moments]


def judged(costs, first_lost=8):
    """The review of eight turns of the stock, of which the first few cost so much on each batch."""
    seat = Seat("/klondike/3/").play("sw " * 8 + "give-up")
    points = [{"ply": ply, "value": 0.6 * (ply < 8)} for ply in range(9)]
    for point, each in zip(points, costs, strict=False):
        point |= {"costs": each * 4, "better": "sw"}
    review.ask(seat.game)
    found = {"first_lost": first_lost, "last_winnable": 7} if first_lost else {}
    Job.objects.update(state="done", answer={"points": points, "line": "sw"} | found)
    return review.tell(seat.game)


@pytest.mark.parametrize(
    ("costs", "cause", "kinds"),
    [
        ([], "luck", ["luck"]),
        ([[0.02, 0.04]] * 2, "luck", ["luck"]),
        ([[0.4, 0.5]], "clear mistake", ["mistake", "lost"]),
        ([[0.07, 0.09]] * 3, "added up", ["slip", "slip", "lost"]),
        ([[0.14, 0.16]], "small mistake", ["slip", "lost"]),
        # The samples disagree, so neither a mistake nor good play is shown.
        ([[-0.5, 1.1]], "", ["lost"]),
        # Samples that cannot tell moves apart do not vouch for them.
        ([[0, 0]] * 6, "", ["lost"]),
    ],
)
def test_small_errors_add_up_and_luck_needs_good_play(coach, costs, cause, kinds):
    told = judged(costs)
    assert [moment.kind for moment in told.moments] == kinds
    outcome, _, said = told.story.partition("could not be won.")
    assert (outcome.startswith(f"After move {told.points[7].at + 1},"), cause in said, bool(said)) == (
        True,
        True,
        bool(cause),
    )


def test_luck_is_not_said_of_a_game_that_is_not_proved_lost(coach):
    assert judged([], first_lost=None).story == "The coach could not tell whether this deal can be won."


def test_giving_up_with_a_good_chance_is_not_bad_luck(coach):
    assert only_turning("/klondike/3/", 2, coach).story.endswith("It was a mistake to give up so soon.")


def test_a_long_game_is_sampled_and_so_not_put_down_to_luck(coach, monkeypatch):
    monkeypatch.setattr(review, "MOST_POINTS", 5)
    told = review_of(lost_by_fair_hints("golf", coach).play("give-up"), coach)
    assert (len(told.points) <= 6, "luck" in told.story) == (True, False)
    assert [moment.turn.ply + 1 for moment in told.moments] == [told.first_lost]


@pytest.mark.slow
@pytest.mark.parametrize("key", GAMES)
def test_every_game_is_reviewed(coach, monkeypatch, key):
    monkeypatch.setattr("tests.coach.players.MOST_RANDOM_MOVES", 4)
    told = review_of_loss(at_random, deal(GAMES[key], 1), 1, coach)
    assert (told.is_ready, len(told.points)) == (True, Game.objects.get().ply + 1)
    assert told.story.endswith(".")
    assert all(moment.words for moment in told.moments)
