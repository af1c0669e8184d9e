"""Being told that there are no moves left, by a move's own check or by the worker."""

from pathlib import Path
from random import Random

import pytest
from django.utils import timezone

from games.coach import dead_end, jobs
from games.engine import TURN, deal, legal_moves, play, rules_for
from games.engine.dead_ends import is_stuck
from games.formats import read_board
from games.formats.snapshot import pack
from games.models import Assistance, Game, Job, Worker
from games.solver.dead_ends import is_surely_stuck
from tests.coach.asking import answer, ask
from tests.positions import arranged
from tests.seat import Seat, board_url

pytestmark = pytest.mark.django_db
SPIDER, VAST = (
    read_board((Path(__file__).parent / name).read_text(), rules_for("spider", suits=4))
    for name in ("spider-dead-end.board", "spider-vast-dead-end.board")
)
TOLD = "No moves left."


def to_and_fro():
    return str(legal_moves(SPIDER)[0])


def in_the_dead_end():
    seat = Seat(board_url(SPIDER))
    Job.objects.all().delete()
    return seat.play(to_and_fro())


def reloaded(seat):
    return Seat(seat.state["url"], seat.client)


@pytest.fixture
def no_proof(monkeypatch):
    monkeypatch.setattr(dead_end, "is_surely_stuck", lambda _position: False)


def test_the_worker_finishes_a_long_check_and_it_is_not_help(coach, no_proof):
    assert is_stuck(SPIDER, most=60) is None
    seat = in_the_dead_end()
    assert ("data-undecided" in seat.html, TOLD in seat.html, Job.objects.count()) == (True, False, 0)
    assert answer(seat, coach, "dead-end")["state"] == "stuck"
    assert TOLD in reloaded(seat).html
    assert not Assistance.objects.exists()


def test_a_dead_end_with_too_many_arrangements_to_try_is_told(coach, monkeypatch):
    monkeypatch.setattr(dead_end, "TRIED", dict.fromkeys(dead_end.TRIED, 30))
    assert is_stuck(VAST, most=30) is None
    assert (
        answer(Seat(board_url(VAST)).play(str(legal_moves(VAST)[0])), coach, "dead-end")["state"] == "stuck"
    )


@pytest.mark.parametrize(
    "rules", [rules_for("spider", suits=suits) for suits in (1, 2, 4)] + [rules_for("simple-simon")]
)
def test_no_dead_end_is_proved_where_trying_finds_a_move(rules):
    found = set()
    for number in range(1, 13):
        random, position = Random(number), deal(rules, number)
        while position.can_turn:
            position = play(position, TURN)
        while not position.is_won:
            stuck = is_stuck(position, most=200)
            found.add((is_surely_stuck(position), stuck))
            if stuck is not False:
                break
            position = play(position, random.choice(legal_moves(position)))
    assert (True, False) not in found
    assert {(True, True), (False, False)} <= found


def test_a_run_that_moving_to_and_fro_can_finish_is_no_dead_end():
    columns = ("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "2H AS", *["KH"] * 8)
    position = arranged(rules_for("spider", suits=2), *columns)
    assert (is_surely_stuck(position), is_stuck(position)) == (False, False)


def test_the_notice_stays_while_cards_go_to_and_fro_and_goes_with_undo(coach):
    seat = in_the_dead_end()
    answer(seat, coach, "dead-end")
    Job.objects.all().delete()
    assert TOLD in seat.play(str(legal_moves(seat.game.position)[0])).html
    assert TOLD not in seat.play("undo undo").html
    assert seat.play(to_and_fro()).game.stuck_ply is None


def test_a_page_with_no_scripts_reloads_until_it_is_told(coach):
    seat = Seat(board_url(SPIDER))
    assert '<noscript><meta http-equiv="refresh"' in seat.html.replace("> <", "><")
    coach.work()
    again = reloaded(seat)
    assert (TOLD in again.html, "http-equiv" in again.html) == (True, False)


def test_a_long_check_may_find_a_move(coach, no_proof, monkeypatch):
    monkeypatch.setattr(dead_end, "is_stuck", lambda *args, **more: False)
    seat = in_the_dead_end()
    assert answer(seat, coach, "dead-end")["state"] == "open"
    assert [word for word in (TOLD, "data-undecided", "http-equiv") if word in reloaded(seat).html] == []


def test_a_busy_or_absent_coach_is_asked_again(coach):
    seat = in_the_dead_end()
    for _ in range(dead_end.MOST_OPEN):
        jobs.submit("verdict", SPIDER)
    shed = ask(seat, "dead-end")
    assert (shed["state"], int(shed["wait"]) > 0) == ("busy", True)
    Job.objects.all().delete()
    Worker.objects.all().delete()
    assert ask(seat, "dead-end")["state"] == "busy"
    Worker.objects.create(name="back", seen_at=timezone.now())
    assert answer(seat, coach, "dead-end")["state"] == "stuck"


def test_a_game_that_is_ended_there_reads_no_moves_left(coach):
    seat = in_the_dead_end()
    answer(seat, coach, "dead-end")
    assert "End the game" in reloaded(seat).html
    seat.play("give-up")
    for page in (seat.html, reloaded(seat).html, seat.client.get("/games/").text):
        assert "No moves left" in page
        assert [words for words in ("gave up", "Given up") if words in page] == []


def test_a_game_with_moves_left_is_given_up():
    assert "You gave up" in Seat().play("1a give-up").html


def test_taking_a_card_back_from_home_does_not_end_the_notice():
    seat = Seat("/klondike/1/", autoplay=False).play("s")
    Game.objects.update(snapshot=pack(arranged(rules_for("klondike"), "4H", "9H 3C", home=(2, 0, 0, 0))))
    assert TOLD in seat.play("2h").html
    assert TOLD in seat.play("hc1").html
