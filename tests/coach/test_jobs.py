from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.background import queues
from games.coach import hint, jobs, lamp, searches, tasks, verdict
from games.engine import deal
from games.models import Analysis, Deal, DealAnalysis, Game, Job, Player
from games.solver import Result, Verdict
from tests.coach.asking import answer, ask
from tests.lines import WINS
from tests.seat import Seat


@pytest.fixture
def hard(coach, monkeypatch):
    """A seat at a deal that no search decides."""
    seat, solve = Seat("/freecell/1/"), searches.solve

    def undecided(position, **options):
        return Result(Verdict.UNKNOWN) if position == deal(position.rules, 1) else solve(position, **options)

    monkeypatch.setattr(searches, "solve", undecided)
    return seat


def during_first_search(monkeypatch, act):
    """Run `act` once the first search has begun, and have the worker look up at every chance."""
    solve, due = searches.solve, [act]

    def interrupted(*arguments, **options):
        if due:
            due.pop()()
        return solve(*arguments, **options)

    monkeypatch.setattr(searches, "solve", interrupted)
    monkeypatch.setattr(jobs, "CHECK_SECONDS", 0)


def test_a_newer_question_replaces_the_older(coach):
    seat = Seat()
    ask(seat)
    ask(seat)
    ask(seat.play("3a"))
    other_tab = Seat("/freecell/1/", seat.client)
    ask(other_tab)
    assert Job.objects.get().deal.number == 1
    assert ask(seat, method="get")["state"] == "refused"


def test_a_search_ends_when_its_question_is_replaced(coach, monkeypatch):
    seat = Seat("/freecell/1/")
    ask(seat)
    during_first_search(monkeypatch, lambda: ask(seat.play("3a")))
    coach.work()
    coach.work()
    assert Analysis.objects.get().snapshot == seat.game.snapshot


@pytest.mark.parametrize("before", ["", "3a"])
def test_a_search_ends_when_its_player_moves_on(coach, monkeypatch, before):
    seat = Seat().play(before)
    ask(seat)
    during_first_search(monkeypatch, lambda: seat.play("4b"))
    coach.work()
    assert (Job.objects.count(), Analysis.objects.count()) == (0, 0)


def test_every_question_gets_a_brief_look_before_any_gets_a_longer_one(coach, hard):
    easy = Seat()
    ask(hard)
    ask(easy)
    coach.send_open()
    assert [coach.step(), coach.step()] == ["brief_job"] * 2
    assert (ask(hard, method="get")["state"], ask(easy, method="get")["state"]) == ("waiting", "winnable")
    assert (coach.step(), ask(hard, method="get")["state"]) == ("steady_job", "unknown")


def test_a_longer_look_has_a_queue_of_its_own(coach, hard):
    answer(hard, coach)
    ask(hard, "longer")
    coach.send_open()
    coach.step()
    assert (queues.steady.pending_count(), queues.long.pending_count()) == (0, 1)


@pytest.mark.parametrize("gap", [timedelta(seconds=-10), timedelta(hours=1)], ids=["lost", "clock set back"])
def test_a_question_whose_task_is_lost_is_sent_again(coach, gap):
    seat = Seat()
    ask(seat)
    jobs.send_overdue()
    assert not coach.step()
    Job.objects.update(heard_at=timezone.now() + gap)
    jobs.send_overdue()
    jobs.send_overdue()
    assert [coach.step(), coach.step()] == ["brief_job", None]
    assert ask(seat, method="get")["state"] == "winnable"


def test_a_task_that_runs_twice_searches_once(coach, monkeypatch):
    ask(Seat())
    coach.work()
    monkeypatch.setattr(searches, "solve", None)
    jobs.send(Job.objects.get())
    assert coach.step()
    assert Job.objects.get().state == "done"


def test_a_job_that_keeps_failing_is_given_up_and_can_be_asked_again(coach, monkeypatch):
    seat = Seat()
    with monkeypatch.context() as broken:
        broken.setattr(hint, "work", lambda *_: 1 / 0)
        assert "could not work that out" in answer(seat, coach)["words"]
    assert answer(seat, coach)["state"] == "winnable"


@pytest.mark.parametrize(("question", "module"), [("hint", hint), ("deal", verdict)])
def test_a_question_that_kills_its_worker_is_tried_three_times(coach, monkeypatch, question, module):
    class Killed(BaseException):
        pass

    def work(job):
        raise Killed

    monkeypatch.setattr(module, "work", work)
    ask(Seat(), question)
    deaths = 0
    for _ in range(6):
        Job.objects.update(heard_at=timezone.now() - timedelta(seconds=10))
        jobs.send_overdue()
        try:
            coach.step()
        except Killed:
            deaths += 1
    assert (deaths, Job.objects.get().state) == (3, "failed")
    assert ask(Seat(), "deal")["verdict"] == ("unchecked" if question == "deal" else "checking")


def test_a_win_gets_its_par_though_the_task_is_lost(coach):
    seat = Seat("/bakers-game/2/").play(WINS["bakers-game", 2])
    assert (coach.step(), seat.game.win.par) == (None, None)
    coach.work()
    assert seat.game.win.par == DealAnalysis.objects.get().par > 0


def test_the_more_who_wait_the_less_often_each_looks(coach):
    waits = [int(ask(Seat(f"/freecell/{number}/"))["wait"]) for number in range(1, 12)]
    assert all(waiting * 1000 / wait <= 50 for waiting, wait in enumerate(waits, 1))


def test_a_busy_coach_sheds_the_lamp_and_still_takes_hints(coach):
    seat = Seat("/freecell/1/").play("3a")
    for number in range(lamp.MOST_OPEN):
        ask(Seat(f"/freecell/{number + 1}/"))
    shed = ask(seat, "lamp")
    assert (shed["state"], int(shed["wait"]) >= 3000) == ("busy", True)
    assert not seat.game.player.assistance.exists()
    assert ask(Seat("/freecell/9/"))["state"] == "waiting"
    coach.work()
    assert answer(seat, coach, "lamp")["state"] == "winnable"


def test_only_so_many_lamps_are_lit_in_a_second(coach):
    seats = [Seat() for _ in range(lamp.MOST_A_SECOND + 1)]
    answer(Seat(), coach)
    states = []
    for seat in seats:
        Job.objects.update(made_at=timezone.now())
        states.append(ask(seat, "lamp")["state"])
    assert states == ["winnable"] * lamp.MOST_A_SECOND + ["busy"]


def test_opened_pages_fill_only_part_of_the_queue_and_store_nobody(coach, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_UNASKED", 3)
    verdicts = [ask(Seat(f"/freecell/{number}/"), "deal")["verdict"] for number in (1, 1, 2, 3, 4)]
    assert verdicts == ["checking"] * 4 + ["unchecked"]
    assert Job.objects.open().count() == 3
    assert not any(model.objects.exists() for model in (Player, Deal, Game))
    assert ask(Seat())["state"] == "waiting"


def test_a_full_queue_says_so(coach, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_OPEN", 1)
    ask(Seat())
    assert "too many questions" in ask(Seat("/freecell/1/"))["words"]


def test_the_clean_up_takes_only_what_has_expired(coach):
    now = timezone.now()
    answer(Seat("/freecell/1/").play("3a"), coach)
    Session.objects.create(session_key="old", expire_date=now)
    Session.objects.create(session_key="live", expire_date=now + timedelta(days=1))
    tasks.clean_up.call_local()
    assert (Job.objects.count(), Session.objects.get().pk) == (1, "live")
    assert Analysis.objects.get().verdict == "winnable"
    for model in (Job, Analysis):
        model.objects.update(made_at=now - timedelta(days=8))
    tasks.clean_up.call_local()
    assert (Job.objects.count(), Analysis.objects.count(), Game.objects.count()) == (0, 0, 1)
