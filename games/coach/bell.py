"""huey's queue, which wakes a worker when a job is stored. The row is the truth, so a ring may be lost."""

import logging
from functools import cache

from django.conf import settings
from huey import Huey, RedisHuey, SqliteHuey

logger = logging.getLogger(__name__)

# A view rings, and must not wait long for a queue that is down.
PATIENCE = 0.25


@cache
def _huey() -> Huey:
    if not settings.REDIS_URL:
        return SqliteHuey(
            "coach", filename=settings.DATA_DIR / "queue.sqlite3", fsync=False, timeout=PATIENCE
        )
    from redis import ConnectionPool

    pool = ConnectionPool.from_url(
        settings.REDIS_URL, socket_timeout=PATIENCE, socket_connect_timeout=PATIENCE
    )
    return RedisHuey("coach", connection_pool=pool, blocking=False)


def ring() -> None:
    try:
        _huey().storage.enqueue(b"job")
    except Exception as error:  # each of huey's stores has its own
        logger.warning("The queue cannot be reached, so a job will wait a little longer: %s", error)


def has_rung() -> bool:
    """Takes one message. A fault is not logged here, since a worker asks many times a second."""
    try:
        return _huey().storage.dequeue() is not None
    except Exception:
        return False
