"""The coach's tasks. A task holds only a question's id, and is safe to run twice."""

from collections.abc import Callable
from datetime import timedelta
from time import monotonic
from typing import Any

from django.db import Error
from django.utils import timezone
from huey import crontab

from games import leaderboard
from games.background import presence, queues
from games.engine.catalogue import GAMES
from games.models import Game, Job, Win

from . import cleanup, searches
from .answers import ANSWERS, Unfinished
from .supply import Supplier

# huey loses the task of a killed worker, and Redis may lose any. A question unheard of so long is sent again.
OVERDUE = {
    Job.Stage.BRIEF: timedelta(seconds=2),
    Job.Stage.STEADY: timedelta(seconds=5),
    Job.Stage.LONG: timedelta(seconds=5),
}
# Seconds between a search's looks at whether it is still wanted.
CHECK_EVERY = 0.25
PRIORITIES = {Job.Kind.HINT: 4, Job.Kind.ODDS: 4, Job.Kind.SOLVE: 3, Job.Kind.LAMP: 2, Job.Kind.DEAL: 1}
NEARLY_DONE = 5
ABOUT_THE_TABLE = (Job.Kind.HINT, Job.Kind.ODDS, Job.Kind.LAMP, Job.Kind.REWIND)
ABOUT_THE_LOG = (Job.Kind.REWIND, Job.Kind.REVIEW)

supplier = Supplier()
# The questions that this process is working on.
_running: set[int] = set()


class Withdrawn(Exception):
    """The question was answered or replaced, or its player has moved on."""


def send(job: Job, priority: int | None = None) -> None:
    """Enqueue the look that a question is waiting for."""
    task = go_over_log if job.kind in ABOUT_THE_LOG else (brief_look, steady_look, long_look)[job.stage]
    task(job.pk, job.stage, priority=priority or PRIORITIES.get(Job.Kind(job.kind), 0))


def _look(job_id: int, stage: int, task: Any) -> None:
    row = Job.objects.open().filter(pk=job_id, stage=stage)
    if job_id in _running or not (job := row.select_related("deal").first()):
        return
    _running.add(job_id)
    try:
        _require_wanted(job)
        outcome = ANSWERS[job.kind](job, _checker(job))
    except Withdrawn:
        return
    except Error:
        raise
    except Exception:
        if not task.retries:
            row.update(state=Job.State.FAILED)
        raise
    finally:
        _running.discard(job_id)
    if not isinstance(outcome, Unfinished):
        row.update(state=Job.State.DONE, **outcome)
    elif row.update(stage=outcome.stage, heard_at=timezone.now(), **outcome.fields):
        job.stage = outcome.stage
        send(job, NEARLY_DONE if outcome.is_nearly_done else None)


def _checker(job: Job) -> Callable[[], None]:
    checked_at = heard_at = monotonic()

    def check() -> None:
        nonlocal checked_at, heard_at
        if (now := monotonic()) - checked_at < CHECK_EVERY:
            return
        checked_at, row = now, Job.objects.open().filter(pk=job.pk, stage=job.stage)
        if now - heard_at > 1:
            heard_at = now
            row.update(heard_at=timezone.now())
        if not row.exists():
            raise Withdrawn
        _require_wanted(job)

    return check


def _require_wanted(job: Job) -> None:
    if job.kind not in ABOUT_THE_TABLE:
        return
    games = Game.objects.filter(player=job.player_id, deal=job.deal_id, options=job.options)
    # A question asked before the first move has no game, unless one has been begun since.
    asked_of = games.filter(pk=job.game_id) if job.game_id else games.filter(started_at__gt=job.made_at)
    if any(
        each != (job.snapshot, Game.Status.PLAYING) for each in asked_of.values_list("snapshot", "status")
    ):
        Job.objects.open().filter(pk=job.pk).delete()
        raise Withdrawn


brief_look = queues.brief.task(retries=2, context=True, name="brief_look")(_look)
steady_look = queues.steady.task(retries=2, context=True, name="steady_look")(_look)
long_look = queues.long.task(retries=2, context=True, name="long_look")(_look)
go_over_log = queues.reviews.task(retries=2, context=True, name="go_over_log")(_look)


@queues.every(0.5, "answers")
def send_overdue() -> None:
    now = timezone.now()
    for job in Job.objects.open().only("kind", "stage", "heard_at"):
        # The difference is negative if the clock has been set back.
        is_overdue = abs(now - job.heard_at) > OVERDUE[Job.Stage(job.stage)]
        if is_overdue and Job.objects.filter(pk=job.pk, heard_at=job.heard_at).update(heard_at=now):
            send(job)


@queues.every(1, "searches")
@queues.every(1, "answers")
def load_compiled_games() -> None:
    """So that no question waits for it. Games are compiled by whichever process first needs them."""
    for key in presence.compiled_here():
        if key in GAMES:
            searches.compile_for(GAMES[key])


@queues.steady.task()
def find_par(win_id: int) -> None:
    if win := Win.objects.select_related("deal").filter(pk=win_id).first():
        analysis = searches.analyse_deal(win.deal.opening(win.rules))
        if analysis.par:
            leaderboard.set_par(win, analysis.par)


@queues.long.task()
def find_deals() -> None:
    if supplier.is_due():
        supplier.step()


@queues.every(0.1, "supply")
def keep_supplied() -> None:
    if supplier.is_due() and not queues.long.pending_count():
        find_deals()


@queues.chores.periodic_task(crontab())
def clean_up() -> None:
    cleanup.delete_expired()
