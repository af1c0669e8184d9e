from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone
from games.coach.sweeping import sweep
from games.coach.worker import Coach

from games.coach import answers, bell, jobs, searches, status, worker
from games.models import Analysis, Deal, DealAnalysis, Game, Job, Player
from tests.coach.asking import answer, ask
from tests.seat import Seat


def during_first_search(monkeypatch, act):
    """Run `act` once the first search has begun, and have the worker look up at every chance."""
    solve, due = searches.solve, [act]

    def interrupted(*arguments, **options):
        if due:
            due.pop()()
        return solve(*arguments, **options)

    monkeypatch.setattr(searches, "solve", interrupted)
    monkeypatch.setattr(worker, "LISTEN_EVERY", 0)
    monkeypatch.setattr(worker, "READ_EVERY", 0)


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
    assert Analysis.objects.get().snapshot == seat.game.snapshot


def test_a_hint_goes_ahead_of_a_search_that_is_under_way(coach, monkeypatch):
    ask(Seat("/freecell/11982/"), "deal")
    during_first_search(monkeypatch, lambda: ask(Seat()))
    coach.work()
    assert Analysis.objects.get().made_at < DealAnalysis.objects.get(verdict="impossible").made_at
    assert set(Job.objects.values_list("state", "tries")) == {("done", 1)}


def test_a_job_is_taken_over_only_when_its_lease_has_run_out(coach):
    seat = Seat()
    ask(seat)
    Job.objects.update(worker="other", tries=1, held_until=timezone.now() + timedelta(minutes=1))
    coach.work()
    assert ask(seat, method="get")["state"] == "waiting"
    Job.objects.update(held_until=timezone.now())
    coach.work()
    assert ask(seat, method="get")["state"] == "winnable"


def test_a_restarted_worker_frees_its_own_jobs_at_once(coach):
    ask(Seat())
    Job.objects.update(worker="test", held_until=timezone.now() + timedelta(minutes=1))
    Coach("other").release()
    assert not Job.objects.unheld().exists()
    coach.release()
    assert Job.objects.unheld().exists()


def test_a_job_that_keeps_failing_is_given_up_and_can_be_asked_again(coach, monkeypatch):
    seat = Seat()
    with monkeypatch.context() as broken:
        broken.setitem(answers.ANSWERS, "hint", lambda *_: 1 / 0)
        assert "could not finish" in answer(seat, coach)["words"]
    assert Job.objects.get().tries == worker.MOST_TRIES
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


def test_the_bell_is_heard_once_and_its_loss_is_no_error(settings):
    while bell.has_rung():
        pass
    bell.ring()
    assert [bell.has_rung(), bell.has_rung()] == [True, False]
    bell._huey.cache_clear()
    settings.DATA_DIR /= "missing"
    bell.ring()
    assert not bell.has_rung()


def test_the_sweep_takes_only_what_has_expired(coach):
    now = timezone.now()
    answer(Seat("/freecell/1/").play("3a"), coach)
    Session.objects.create(session_key="old", expire_date=now)
    Session.objects.create(session_key="live", expire_date=now + timedelta(days=1))
    sweep()
    assert (Job.objects.count(), Session.objects.get().pk) == (1, "live")
    assert status.verdict_counts() == {"winnable": 1, "impossible": 0, "unknown": 0}
    for model in (Job, Analysis):
        model.objects.update(made_at=now - timedelta(days=8))
    sweep()
    assert (Job.objects.count(), Analysis.objects.count(), Game.objects.count()) == (0, 0, 1)
