from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.background import queues
from games.coach import answers, jobs, searches, status, tasks
from games.coach.cleanup import delete_expired
from games.models import Analysis, Deal, Game, Job, Player
from tests.coach.asking import answer, ask
from tests.seat import Seat

HARD = "/forty-thieves/1/"


def during_first_search(monkeypatch, act):
    """Run `act` once the first search has begun, and have the worker look up at every chance."""
    solve, due = searches.solve, [act]

    def interrupted(*arguments, **options):
        if due:
            due.pop()()
        return solve(*arguments, **options)

    monkeypatch.setattr(searches, "solve", interrupted)
    monkeypatch.setattr(tasks, "CHECK_EVERY", 0)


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
    seat = Seat()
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


def test_every_question_gets_a_brief_look_before_any_gets_a_longer_one(coach):
    hard, easy = Seat(HARD), Seat()
    ask(hard)
    ask(easy)
    coach.send_open()
    assert [coach.step(), coach.step()] == ["brief_look"] * 2
    assert (ask(hard, method="get")["state"], ask(easy, method="get")["state"]) == ("waiting", "winnable")
    assert (coach.step(), ask(hard, method="get")["state"]) == ("steady_look", "unknown")


def test_a_longer_look_has_a_queue_of_its_own(coach):
    seat = Seat(HARD)
    answer(seat, coach)
    ask(seat, "longer")
    coach.send_open()
    coach.step()
    assert (queues.steady.pending_count(), queues.long.pending_count()) == (0, 1)


@pytest.mark.parametrize("gap", [timedelta(seconds=-10), timedelta(hours=1)], ids=["lost", "clock set back"])
def test_a_question_whose_task_is_lost_is_sent_again(coach, gap):
    seat = Seat()
    ask(seat)
    tasks.send_overdue()
    assert not coach.step()
    Job.objects.update(heard_at=timezone.now() + gap)
    tasks.send_overdue()
    tasks.send_overdue()
    assert [coach.step(), coach.step()] == ["brief_look", None]
    assert ask(seat, method="get")["state"] == "winnable"


def test_a_task_that_runs_twice_searches_once(coach, monkeypatch):
    ask(Seat())
    coach.work()
    monkeypatch.setattr(searches, "solve", None)
    tasks.send(Job.objects.get())
    assert coach.step()
    assert Job.objects.get().state == "done"


def test_a_job_that_keeps_failing_is_given_up_and_can_be_asked_again(coach, monkeypatch):
    seat = Seat()
    with monkeypatch.context() as broken:
        broken.setitem(answers.ANSWERS, "hint", lambda *_: 1 / 0)
        assert "could not finish" in answer(seat, coach)["words"]
    assert answer(seat, coach)["state"] == "winnable"


def test_opened_pages_fill_only_part_of_the_queue_and_store_nobody(coach, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_OPEN_FOR_PAGES", 3)
    verdicts = [ask(Seat(f"/freecell/{number}/"), "deal")["verdict"] for number in (1, 1, 2, 3, 4)]
    assert verdicts == ["checking"] * 4 + ["unchecked"]
    assert Job.objects.count() == status.queue_depth() == 3
    assert not any(model.objects.exists() for model in (Player, Deal, Game))
    assert ask(Seat())["state"] == "waiting"


def test_a_full_queue_says_so(coach, monkeypatch):
    monkeypatch.setattr(jobs, "require_room", lambda real=jobs.require_room: real(1))
    ask(Seat())
    assert "too many questions" in ask(Seat("/freecell/1/"))["words"]


def test_the_clean_up_takes_only_what_has_expired(coach):
    now = timezone.now()
    answer(Seat("/freecell/1/").play("3a"), coach)
    Session.objects.create(session_key="old", expire_date=now)
    Session.objects.create(session_key="live", expire_date=now + timedelta(days=1))
    delete_expired()
    assert (Job.objects.count(), Session.objects.get().pk) == (1, "live")
    assert status.verdict_counts() == {"winnable": 1, "impossible": 0, "unknown": 0}
    for model in (Job, Analysis):
        model.objects.update(made_at=now - timedelta(days=8))
    delete_expired()
    assert (Job.objects.count(), Analysis.objects.count(), Game.objects.count()) == (0, 0, 1)
