"""Tasks that must not be lost."""

import sqlite3
from contextlib import closing, suppress
from datetime import timedelta
from math import inf

import pytest
from django.db import transaction
from django.utils import timezone

from games.background import errands, queues, storage
from games.models import Errand

queue = queues.Queue("errands under test", poll=1)
runs, faults = [], []


@errands.errand(queue)
def note(word, *, times=1):
    runs.append(word * times)
    if faults:
        raise faults.pop()


def work():
    for task in iter(queue.dequeue, None):
        with suppress(SystemExit):
            queue.execute(task)


@pytest.fixture(autouse=True)
def later(db, monkeypatch):
    """Moves the clock, and does what a worker then would."""
    queue.flush()
    runs.clear()
    faults.clear()

    def later(**span):
        then = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: then)
        errands.send_overdue(queue)
        work()

    return later


def test_an_errand_runs_once_though_it_is_queued_twice(django_capture_on_commit_callbacks, later):
    with django_capture_on_commit_callbacks(execute=True):
        note("a", times=2)
    queue.enqueue(queue.pending()[0])
    faults.append(OSError())
    work()
    assert runs == ["aa"]
    later(minutes=2)
    later(minutes=20)
    assert (runs, Errand.objects.count()) == (["aa", "aa"], 0)


def test_an_errand_is_undone_with_its_transaction(later):
    with transaction.atomic():
        note("a")
        transaction.set_rollback(True)
    later(minutes=1)
    assert not runs


@pytest.mark.parametrize("hours", [1, -1], ids=["later", "clock set back"])
def test_a_lost_errand_is_only_late(later, hours):
    note("a")
    later(seconds=1)
    assert not runs
    later(hours=hours)
    assert (runs, Errand.objects.count()) == (["a"], 0)


def test_errands_that_wait_in_a_long_queue_are_not_added_again():
    note("a")
    Errand.objects.update(due_at=timezone.now())
    errands.send_overdue(queue)
    errands.send_overdue(queue)
    assert queue.pending_count() == 1


@pytest.mark.parametrize("fault", [OSError, SystemExit], ids=["fails", "ends its worker"])
def test_an_errand_that_never_succeeds_is_given_up_and_logged(later, caplog, fault):
    faults.extend(fault() for _ in range(20))
    note("a")
    for _ in range(10):
        later(minutes=20)
    assert (len(runs), Errand.objects.count()) == (6, 0)
    assert caplog.text.count("The task note was given up after 6 tries.") == 1


def test_an_errand_that_a_locked_queue_refuses_is_only_late(
    later, settings, tmp_path, monkeypatch, caplog, django_capture_on_commit_callbacks
):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(storage, "SQLITE_TIMEOUT", 0.01)
    monkeypatch.setattr(storage.FallbackStorage, "_warned_at", -inf)
    queue.flush()
    with closing(sqlite3.connect(storage.queue_file())) as other:
        other.execute("BEGIN EXCLUSIVE")
        with django_capture_on_commit_callbacks(execute=True):
            note("a")
    assert not queue.pending_count()
    assert "The queue's file cannot be used: database is locked" in caplog.text
    later(seconds=10)
    assert runs == ["a"]
