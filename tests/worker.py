"""A worker within the test's own process."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.background import consumers, errands, presence, queues
from games.coach import jobs, pool
from games.engine.catalogue import GAMES
from games.models import Errand, Job, Worker

QUEUES = [queue for _, listed in queues.PROCESSES.values() for queue in listed]


class Coach:
    def send_open(self):
        """A view enqueues as its transaction commits, which a test's never does."""
        for job in Job.objects.open():
            jobs.send(job)

    def step(self):
        """Run the first waiting task of the quickest queue. Returns its name, or None."""
        for queue in QUEUES:
            if task := queue.dequeue():
                queue.execute(task)
                return task.name
        return None

    def work(self):
        Errand.objects.filter(tries=0).update(due_at=timezone.now())
        errands.send_overdue()
        self.send_open()
        return list(iter(self.step, None))


@pytest.fixture
def coach(db, monkeypatch):
    """A worker that is present for the whole test, and answers when told to `work()`."""
    consumers.load_tasks()
    for queue in QUEUES:
        queue.flush()
    Worker.objects.create(name="test", compiled=list(GAMES), seen_at=timezone.now())
    monkeypatch.setattr(presence, "live_workers", lambda: list(Worker.objects.all()))
    # It never works while a request waits.
    monkeypatch.setattr(pool, "LONGEST_WAIT", timedelta())
    return Coach()
