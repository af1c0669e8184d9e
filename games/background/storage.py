"""Where huey keeps its tasks: in Redis if there is one and it answers, and otherwise in a SQLite file."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cached_property
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any

from django.conf import settings
from filelock import FileLock
from huey.constants import EmptyData
from huey.storage import BaseStorage, PriorityRedisStorage, SqliteStorage

logger = logging.getLogger(__name__)

# Views enqueue, so they must not wait long, or often, for a store that is down. All in seconds.
REDIS_TIMEOUT, REDIS_RETRY_AFTER, SQLITE_TIMEOUT = 0.25, 5, 1
WARN_EVERY = 60


def queue_file() -> Path:
    return Path(settings.DATA_DIR, "queue.sqlite3")


def _inode() -> int | None:
    with suppress(OSError):
        return queue_file().stat().st_ino
    return None


def _is_damaged() -> bool:
    try:
        with closing(sqlite3.connect(queue_file(), timeout=SQLITE_TIMEOUT)) as file:
            return bool(file.execute("PRAGMA quick_check").fetchone() != ("ok",))
    except sqlite3.OperationalError:  # locked, or on a full disk
        return False
    except sqlite3.DatabaseError:
        return True


def _open_file(name: str) -> tuple[BaseStorage, int | None]:
    """A queue and its file's inode. A damaged file is replaced: the database holds the questions."""
    with FileLock(queue_file().with_suffix(".lock"), timeout=SQLITE_TIMEOUT):
        is_there = queue_file().exists()
        # The log of a deleted file must not be taken for the new one's.
        if not is_there or _is_damaged():
            for suffix in ("", "-wal", "-shm"):
                Path(f"{queue_file()}{suffix}").unlink(missing_ok=True)
            if is_there:
                logger.warning("The queue's file was damaged, and has been discarded.")
        store = SqliteStorage(name, filename=queue_file(), fsync=False, timeout=SQLITE_TIMEOUT)
        store.queue_size()  # connects
        return store, _inode()


class FallbackStorage(BaseStorage):  # type: ignore[misc]
    """Writes go to the first store that works, and reads to all. A fault is logged, never raised."""

    # Shared by this process's queues.
    _redis_failed_at = _warned_at = -inf
    _opened: tuple[BaseStorage, int | None] | None = None

    @cached_property
    def _redis(self) -> BaseStorage:
        from redis import ConnectionPool

        timeouts = {"socket_timeout": REDIS_TIMEOUT, "socket_connect_timeout": REDIS_TIMEOUT}
        pool = ConnectionPool.from_url(settings.REDIS_URL, **timeouts)
        return PriorityRedisStorage(self.name, connection_pool=pool, blocking=False)

    @property
    def _sqlite(self) -> BaseStorage:
        opened = self._opened
        # SQLite would go on in a deleted file, which processes that start later cannot see.
        if not opened or opened[1] != _inode():
            opened = self._opened = _open_file(self.name)
        return opened[0]

    def _each(self, method: str, *arguments: Any) -> Iterator[Any]:
        """Call a method of each working store in turn, for as long as results are wanted."""
        if settings.REDIS_URL and monotonic() - FallbackStorage._redis_failed_at > REDIS_RETRY_AFTER:
            from redis import RedisError

            try:
                yield getattr(self._redis, method)(*arguments)
            except RedisError as error:
                FallbackStorage._redis_failed_at = monotonic()
                self._warn("Redis cannot be reached, so this machine's queue is used", error)
        try:
            yield getattr(self._sqlite, method)(*arguments)
        except (sqlite3.Error, OSError) as error:
            # So that the file is checked next time.
            self._opened = None
            self._warn("The queue's file cannot be used", error)

    def _warn(self, words: str, error: Exception) -> None:
        if monotonic() - FallbackStorage._warned_at > WARN_EVERY:
            FallbackStorage._warned_at = monotonic()
            logger.warning("%s: %s", words, error)

    def _joined(self, method: str, *arguments: Any) -> list[Any]:
        return [item for items in self._each(method, *arguments) for item in items]

    def enqueue(self, data: bytes, priority: float | None = None) -> None:
        next(self._each("enqueue", data, priority), None)

    def dequeue(self) -> bytes | None:
        return next(filter(None, self._each("dequeue")), None)

    def queue_size(self) -> int:
        return sum(self._each("queue_size"))

    def enqueued_items(self, limit: int | None = None) -> list[bytes]:
        return self._joined("enqueued_items", limit)[:limit]

    def add_to_schedule(self, data: bytes, ts: Any) -> None:
        next(self._each("add_to_schedule", data, ts), None)

    def read_schedule(self, ts: Any) -> list[bytes]:
        return self._joined("read_schedule", ts)

    def scheduled_items(self, limit: int | None = None) -> list[bytes]:
        return self._joined("scheduled_items", limit)[:limit]

    def put_data(self, key: str, value: bytes, is_result: bool = False) -> None:
        next(self._each("put_data", key, value), None)

    def peek_data(self, key: str) -> Any:
        return next(self._each("peek_data", key), EmptyData)

    def pop_data(self, key: str) -> Any:
        return next(self._each("pop_data", key), EmptyData)

    def delete_data(self, key: str) -> bool:
        return next(self._each("delete_data", key), False)

    def flush_all(self) -> None:
        list(self._each("flush_all"))
