"""Carrying a question to the worker and back. A task holds only a job's id, so a lost one is sent again."""

import threading
from datetime import timedelta
from functools import partial
from importlib import import_module
from time import monotonic
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.background import presence, queues
from games.deals.policy import Access, Withheld
from games.engine import Position, Rules
from games.engine.catalogue import GAMES
from games.models import Game, Job, Player
from games.solver.solving import folder_for

from .lines import described, key_of

MOST_OPEN, MOST_EACH = 500, 5
# Pages that are merely opened can fill only this much of the queue.
MOST_UNASKED = 20
TRIES = 3
# A job that no worker has reported on for this long is sent again.
OVERDUE = timedelta(seconds=4)
CHECK_SECONDS = 0.25
# Within a queue, the highest goes first.
PRIORITIES = {"hint": 4, "fair_hint": 4, "board_hint": 4, "analysis": 3, "lamp": 2, "supply": 2, "verdict": 1}
NEARLY_DONE = 5

# For each thread of this process that is at work: its job, and when that was last checked.
_running: dict[int, tuple[Job, float]] = {}


class Unavailable(Withheld):
    """The coach will not take this question now."""

    status = 429


class Away(Unavailable):
    status = 503


class Later(Exception):
    """Raised by `work` to save the answer so far and go on in a queue, which may be the same one."""

    def __init__(self, queue: queues.Queue, priority: int | None = None) -> None:
        self.queue, self.priority = queue, priority


class Withdrawn(Exception):
    """The question was replaced, or its player has moved on."""


def require_room(player: Player | None = None) -> None:
    """Raises Unavailable. Name the player for a question that does not replace their last one."""
    if presence.is_away():
        raise Away(_("The coach is away. You can play on."))
    if Job.objects.open().count() >= MOST_OPEN:
        raise Unavailable(_("The coach has too many questions just now. Try again in a minute."))
    if player and player.pk and Job.objects.open().filter(player=player, version=None).count() >= MOST_EACH:
        raise Unavailable(_("You have several solutions or reviews under way. Wait for one to end."))


def own(kind: str, access: Access) -> QuerySet[Job]:
    """The player's jobs about the deal, the newest first."""
    if not (access.player.pk and access.deal.pk):
        return Job.objects.none()
    return Job.objects.filter(kind=kind, player=access.player, deal=access.deal).order_by("-pk")


@transaction.atomic
def submit(kind: str, position: Position, access: Access | None = None, **fields: Any) -> Job:
    """Store a job for the module named `kind`, in place of any that it outdates."""
    if access:
        # Locked, so that racing requests cannot both stay.
        Player.objects.select_for_update(no_key=True).filter(pk=access.player.pk).exists()
        asked = Job.objects.filter(kind=kind, player=access.player)
        if "version" in fields:
            asked.filter(Q(state=Job.State.OPEN) | Q(deal=access.deal)).delete()
        else:
            asked.filter(key=key_of(position), game=fields.get("game")).delete()
        fields |= {"player": access.player, "deal": access.deal}
    job = Job.objects.create(kind=kind, **described(position), **fields)
    if job.is_open:
        transaction.on_commit(partial(send, job))
    return job


def submit_unasked(kind: str, position: Position, most_open: int | None = None, **fields: Any) -> Job | None:
    """For a page that is merely opened: nothing is stored while the coach is away or busy."""
    has_room = not presence.is_away() and Job.objects.open().count() < (most_open or MOST_UNASKED)
    return submit(kind, position, **fields) if has_room else None


def is_compiled(rules: Rules) -> bool:
    """Whether a worker has the search for these rules ready. Most games share one."""
    return folder_for(rules) in {folder_for(GAMES[key]) for key in presence.compiled_games() & GAMES.keys()}


def progress(job: Job) -> str:
    """Why an open job has no answer yet."""
    if is_compiled(job.position.rules):
        is_long = job.queue == queues.long.name
        return _("The coach is looking further…") if is_long else _("The coach is thinking…")
    if presence.is_away():
        return _("The coach is away. You can play on.")
    return _("The coach is warming up. Its answer will appear here in a moment…")


def wait(job: Job) -> int:
    """Milliseconds until a page should look again. All who wait share about 25 looks a second."""
    age = (timezone.now() - job.made_at) // timedelta(milliseconds=1)
    return min(max(20 + abs(age) // 5, 40 * (Job.objects.open().count() - 1)), 500)


def send(job: Job, priority: int | None = None) -> None:
    _TASKS[job.queue](job.pk, job.queue, priority=priority or PRIORITIES.get(job.kind, 0))


def send_overdue() -> None:
    now = timezone.now()
    # A time in the future was written before the clock was set back.
    for job in Job.objects.open().exclude(heard_at__range=(now - OVERDUE, now + OVERDUE)):
        if Job.objects.filter(pk=job.pk, heard_at=job.heard_at).update(heard_at=now):
            send(job)


def report_running() -> None:
    if ids := [job.pk for job, _checked in list(_running.values())]:
        Job.objects.filter(pk__in=ids).update(heard_at=timezone.now())


def check() -> None:
    """Called all through a search. Raises Withdrawn if this thread's job is no longer wanted."""
    job, checked = _running.get(threading.get_ident(), (None, 0.0))
    if not job or monotonic() - checked < CHECK_SECONDS:
        return
    _running[threading.get_ident()] = job, monotonic()
    row = Job.objects.open().filter(pk=job.pk)
    if job.version is not None:
        games = Game.objects.filter(player=job.player_id, deal=job.deal_id, options=job.options)
        # A question asked before the first move has no game, unless one has been begun since.
        games = games.filter(pk=job.game_id) if job.game_id else games.filter(started_at__gt=job.made_at)
        if games.exclude(snapshot=job.snapshot, status=Game.Status.PLAYING).exists():
            row.delete()
    if not row.exists():
        raise Withdrawn


def _run(job_id: int, queue: str) -> None:
    row = Job.objects.open().filter(pk=job_id, queue=queue)
    if not (job := row.first()) or job in [each for each, _checked in list(_running.values())]:
        return
    if job.tries >= TRIES:
        row.update(state=Job.State.FAILED)
        return
    # Counted first, since the work may kill this process.
    row.update(tries=F("tries") + 1, heard_at=timezone.now())
    _running[threading.get_ident()] = job, 0.0
    try:
        check()
        import_module(f"{__package__}.{job.kind}").work(job)
    except Later as later:
        del _running[threading.get_ident()]
        job.queue = later.queue.name
        if row.update(queue=job.queue, answer=job.answer, tries=0, heard_at=timezone.now()):
            send(job, later.priority)
    except Withdrawn:
        pass
    else:
        row.update(state=Job.State.DONE, answer=job.answer)
    finally:
        _running.pop(threading.get_ident(), None)


_TASKS = {
    queue.name: queue.task(retries=TRIES, name=f"{queue.name}_job")(_run)
    for queue in (queues.brief, queues.steady, queues.reviews, queues.long)
}
