"""Answering jobs. A long search pauses for a more urgent job, and then goes on where it was."""

import logging
import threading
from collections.abc import Callable
from time import monotonic, sleep
from typing import NoReturn

from django.conf import settings
from django.db import Error, close_old_connections, connections
from django.db.models import F
from django.utils import timezone

from games.engine.catalogue import GAMES
from games.models import Job, Worker
from games.models.coach import LEASE

from . import bell, presence, searches
from .answers import ANSWERS
from .sweeping import sweep

logger = logging.getLogger(__name__)

MOST_TRIES = 3
LISTEN_EVERY, REPORT_EVERY, SWEEP_EVERY = 0.02, 2, 60  # seconds
# The table is read even when the bell is silent: more often where it may have rung on another machine.
READ_EVERY = 0.2 if settings.DATABASE_URL else 1
LEAST_URGENT = len(Job.Kind)


class Withdrawn(Exception):
    """The job was replaced by a newer question, or passed to another worker."""


class Coach:
    def __init__(self, name: str) -> None:
        self.name = name
        self.compiled: list[str] = []
        self._held: list[int] = []
        self._listened_at = self._read_at = 0.0

    def run(self) -> NoReturn:
        persist(self.release)
        for duty in (
            self._compile,
            lambda: repeat(self._report, REPORT_EVERY),
            lambda: repeat(sweep, SWEEP_EVERY),
        ):
            threading.Thread(target=duty, daemon=True).start()
        repeat(self._work_if_called, LISTEN_EVERY)

    def release(self) -> None:
        """Free the jobs held under this name: a worker that is restarted keeps its name."""
        Job.objects.open().filter(worker=self.name).update(held_until=timezone.now())

    def leave(self) -> None:
        self.release()
        Worker.objects.filter(name=self.name).delete()

    def work(self, ahead_of: int = LEAST_URGENT) -> None:
        """Answer every job that is more urgent than this priority."""
        while job := Job.objects.unheld().filter(priority__lt=ahead_of).first():
            untaken = Job.objects.open().filter(pk=job.pk, tries=job.tries)
            if job.tries >= MOST_TRIES:
                untaken.update(state=Job.State.FAILED)
            elif untaken.update(tries=F("tries") + 1, worker=self.name, held_until=timezone.now() + LEASE):
                self._answer(job)

    def _work_if_called(self) -> None:
        if self._has_news():
            self.work()

    def _answer(self, job: Job) -> None:
        row = Job.objects.open().filter(pk=job.pk, tries=job.tries + 1)

        def pause() -> None:
            if self._has_news():
                self.work(ahead_of=job.priority)
                if not row.exists():
                    raise Withdrawn

        self._held.append(job.pk)
        try:
            row.update(state=Job.State.DONE, **ANSWERS[job.kind](job, pause))
        except Withdrawn:
            pass
        except Error:
            # The lease runs out while the database is away, and the job is tried again.
            raise
        except Exception:
            logger.exception("A %s job failed.", job.kind)
            row.update(held_until=timezone.now())
        finally:
            self._held.pop()

    def _has_news(self) -> bool:
        now = monotonic()
        if now - self._listened_at < LISTEN_EVERY:
            return False
        self._listened_at = now
        has_rung = False
        while bell.has_rung():
            has_rung = True
        if has_rung or now - self._read_at >= READ_EVERY:
            self._read_at = now
        return self._read_at == now

    def _compile(self) -> None:
        for rules in GAMES.values():
            try:
                searches.compile_for(rules)
            except Exception:
                logger.exception("The search for %s cannot be compiled.", rules.name)
            else:
                self.compiled.append(rules.key)
                persist(self._report)
        connections.close_all()

    def _report(self) -> None:
        presence.report(self.name, self.compiled)
        if held := list(self._held):
            Job.objects.filter(pk__in=held, worker=self.name).update(held_until=timezone.now() + LEASE)


def persist(step: Callable[[], object]) -> None:
    """Take a step, waiting for the database if it is away."""
    while True:
        try:
            step()
            close_old_connections()
        except Error as error:
            logger.warning("The worker is waiting for the database: %s", " ".join(str(error).split()))
            connections.close_all()
            sleep(1)
        else:
            return


def repeat(step: Callable[[], object], seconds: float) -> NoReturn:
    while True:
        persist(step)
        sleep(seconds)
