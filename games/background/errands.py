"""Tasks that must not be lost. Each has a row until it has run, so a lost one is only late."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import cache, partial, wraps
from typing import Any, NamedTuple, ParamSpec

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.models import Errand

from . import consumers
from .queues import Queue

logger = logging.getLogger(__name__)
P = ParamSpec("P")

# One that no worker has begun by then is taken to be lost.
UNHEARD = timedelta(seconds=5)
# The wait after each try before the next. A try that kills its worker counts like one that fails.
WAITS = [timedelta(minutes=minutes) for minutes in (1, 1, 2, 5, 15, 15)]
MOST_SENT_AT_ONCE = 100
RESEND_SECONDS = 5


class Kind(NamedTuple):
    queue: Queue
    enqueue: Callable[[int, int], object]


_kinds: dict[str, Kind] = {}


def errand(queue: Queue) -> Callable[[Callable[P, None]], Callable[P, None]]:
    """Make a call store its arguments, as JSON, in the caller's transaction, for a worker to run.

    The function must be safe to run twice. Stored rows know it by its name, so that must not change.
    """

    def declare(function: Callable[P, None]) -> Callable[P, None]:
        name = function.__name__

        def run(pk: int, tries: int) -> None:
            _try(function, pk, tries)

        kind = _kinds[name] = Kind(queue, queue.task(name=name)(run))

        @wraps(function)
        def store(*args: P.args, **kwargs: P.kwargs) -> None:
            row = Errand.objects.create(name=name, arguments=[args, kwargs], due_at=timezone.now() + UNHEARD)
            transaction.on_commit(partial(kind.enqueue, row.pk, 0))

        return store

    return declare


def _try(function: Callable[..., Any], pk: int, tries: int) -> None:
    row = Errand.objects.filter(pk=pk)
    # Of two copies of a task, only one finds the count that it was sent with.
    if not (found := row.first()) or not row.filter(tries=tries).update(
        tries=tries + 1, due_at=timezone.now() + WAITS[tries]
    ):
        return
    args, kwargs = found.arguments
    function(*args, **kwargs)
    row.delete()


def send_overdue(only: Queue | None = None) -> None:
    """Queue again what was lost or has failed, and give up what has had all its tries."""
    now = timezone.now()
    # A time further off than any wait was set before the clock was set back.
    overdue = Errand.objects.filter(Q(due_at__lte=now) | Q(due_at__gt=now + 2 * max(WAITS)))
    names = overdue.values_list("name", flat=True).distinct()
    # While a queue holds tasks, these may be among them.
    kinds = {name: kind for name in names if (kind := _kinds.get(name)) and only in (None, kind.queue)}
    idle = [name for name, kind in kinds.items() if not kind.queue.pending_count()]
    for row in overdue.filter(name__in=idle).order_by("due_at")[:MOST_SENT_AT_ONCE]:
        if row.tries < len(WAITS):
            kinds[row.name].enqueue(row.pk, row.tries)
        elif row.delete()[0]:
            logger.error("The task %s was given up after %d tries.", row.name, row.tries)


@cache
def run_here(queue: Queue) -> None:
    """Have this web process run a queue's errands too, since the site may have no worker."""
    consumers.start(queue)
    consumers.repeat(partial(send_overdue, queue), RESEND_SECONDS)
