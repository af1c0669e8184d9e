"""The queue's stores, and the worker's sign of life."""

import signal
import sqlite3
from contextlib import closing
from datetime import timedelta
from math import inf

import pytest
from django.utils import timezone

from games.background.storage import FallbackStorage, queue_file
from games.models import Worker


@pytest.fixture
def stores(settings, tmp_path, monkeypatch):
    """One queue, as a web process and a worker see it."""
    settings.DATA_DIR = tmp_path
    for name in ("_redis_failed_at", "_warned_at"):
        monkeypatch.setattr(FallbackStorage, name, -inf)
    return FallbackStorage("test"), FallbackStorage("test")


def delete_all():
    for file in queue_file().parent.glob("queue.sqlite3*"):
        file.unlink()


def overwrite():
    with closing(sqlite3.connect(queue_file())) as other:
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    queue_file().write_bytes(b"\xff" * queue_file().stat().st_size)


@pytest.mark.parametrize("harm", [delete_all, lambda: queue_file().unlink(), overwrite])
def test_all_processes_go_on_in_one_new_file_when_the_old_one_is_harmed(stores, harm):
    web, worker = stores
    web.enqueue(b"first")
    assert worker.dequeue() == b"first"
    harm()
    web.enqueue(b"may be lost")
    worker.dequeue()
    web.enqueue(b"second")
    FallbackStorage("test").enqueue(b"from a new process")
    assert list(iter(worker.dequeue, None)) == [b"second", b"from a new process"]


@pytest.mark.servers
@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["dead", "hung"])
def test_tasks_stay_on_this_machine_while_redis_is_lost(stores, redis, settings, caplog, fault):
    settings.REDIS_URL = redis.url
    web, worker = stores
    web.enqueue(b"shared")
    assert not queue_file().exists()
    assert worker.dequeue() == b"shared"
    redis.process.send_signal(fault)
    web.enqueue(b"local")
    assert worker.dequeue() == b"local"
    assert caplog.text.count("Redis cannot be reached") == 1


@pytest.mark.parametrize(
    ("age", "worker"),
    [(timedelta(), "ok"), (timedelta(hours=1), "missing"), (timedelta(hours=-1), "missing")],
    ids=["alive", "dead", "dead before the clock was set back"],
)
def test_only_a_recent_report_counts_as_a_worker(db, client, monkeypatch, age, worker):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    Worker.objects.create(name="one", seen_at=now - age)
    assert client.get("/healthz").json() == {"database": "ok", "worker": worker}
