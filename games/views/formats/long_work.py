"""One long piece of work at a time in each process, which leaves its other thread free for players."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

RETRY_SECONDS = 2
_turn = Lock()


class Busy(Exception):
    """Another request is at its long work. Waiting for it would hold the last thread."""


@contextmanager
def long_work(is_long: bool) -> Iterator[None]:
    if is_long and not _turn.acquire(blocking=False):
        raise Busy
    try:
        yield
    finally:
        if is_long:
            _turn.release()
