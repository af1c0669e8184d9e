"""Taking turns, so that slow requests hold up only others at the same route."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from queue import LifoQueue
from threading import Condition, Lock
from time import monotonic
from weakref import WeakValueDictionary

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

# More at once only fight over the interpreter, and lengthen the slowest replies.
AT_ONCE = 2
SLOW_SECONDS = 0.1


class Line:
    """The requests at one route. Two run at once, and up to `spare` more may pass those that prove slow."""

    def __init__(self, spare: int) -> None:
        self.most = AT_ONCE + spare
        self.started: list[float] = []
        self.head, self.changed = Lock(), Condition()
        self.visitors: WeakValueDictionary[str, Lock] = WeakValueDictionary()

    @contextmanager
    def turn(self, visitor: str) -> Iterator[None]:
        """A visitor takes one turn at a time, and so cannot fill the line."""
        with self.changed:
            own = self.visitors.setdefault(visitor, Lock()) if visitor else nullcontext()
        with own:
            # Only the head of the line is woken by each change.
            with self.head, self.changed:
                while not self._has_room():
                    self.changed.wait(SLOW_SECONDS / 4)
                self.started.append(start := monotonic())
            try:
                yield
            finally:
                with self.changed:
                    self.started.remove(start)
                    self.changed.notify()

    def _has_room(self) -> bool:
        running = self.started
        return len(running) < AT_ONCE or (
            len(running) < self.most and monotonic() - running[-AT_ONCE] > SLOW_SECONDS
        )


class Connections:
    """Database connections, lent to requests. Django's own way is one for each thread, however many wait.

    Each opens when it is first used, and the last to come back is lent first, so spare ones stay closed.
    """

    def __init__(self, count: int) -> None:
        self.idle: LifoQueue[BaseDatabaseWrapper] = LifoQueue()
        for _ in range(count):
            connection = connections.create_connection(DEFAULT_DB_ALIAS)
            connection.inc_thread_sharing()
            self.idle.put(connection)

    @contextmanager
    def lent(self) -> Iterator[None]:
        connection = connections[DEFAULT_DB_ALIAS] = self.idle.get()
        try:
            yield
        finally:
            del connections[DEFAULT_DB_ALIAS]
            self.idle.put(connection)
