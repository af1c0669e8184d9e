"""The queues. huey never interrupts a task, so work of each length has a queue and threads of its own."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import Error, close_old_connections, connection, connections
from huey import Huey
from huey.serializer import SignedSerializer

from .storage import FallbackStorage


class Queue(Huey):  # type: ignore[misc]
    def __init__(self, name: str, *, threads: int = 1, poll: float) -> None:
        # Tasks are pickled, so only those signed with the site's key are read.
        serializer = SignedSerializer(secret=settings.SECRET_KEY)
        super().__init__(name, results=False, serializer=serializer, storage_class=FallbackStorage)
        self.threads, self.poll = threads, poll
        self.post_execute()(_release_connection)


def _release_connection(_task: Any, _result: Any, error: Exception | None) -> None:
    if connection.in_atomic_block:
        return
    if isinstance(error, Error):
        connections.close_all()
    else:
        close_old_connections()


brief = Queue("brief", poll=0.012)  # every question's first look: some tens of milliseconds
steady = Queue("steady", threads=2, poll=0.03)  # searches of about a second
reviews = Queue("reviews", poll=0.05)  # many searches over one game, a slice at a time
long = Queue("long", poll=0.1)  # the longest searches, and work ahead of need
chores = Queue("chores", poll=0.5)  # database work
mail = Queue("mail", threads=2, poll=0.5)

# A worker's processes, each with how far it gives way to others (its niceness) and its queues.
PROCESSES = {
    "answers": (0, (brief, chores, mail)),
    "searches": (5, (steady, reviews)),
    "supply": (19, (long,)),
}
# What each process does on a timer, more often than huey's periodic tasks can: (process, seconds, function).
TIMERS: list[tuple[str, float, Callable[[], object]]] = []


def every(seconds: float, process: str) -> Callable[[Callable[[], object]], Callable[[], object]]:
    def register(function: Callable[[], object]) -> Callable[[], object]:
        TIMERS.append((process, seconds, function))
        return function

    return register
