"""One long piece of work at a time in each process, which leaves its other thread free for players."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

RETRY_SECONDS = 2
# The other thread waits this long for the interpreter after every read and query. Python's own 5 ms adds up.
SWITCH_SECONDS = 0.0002
_turn = Lock()


class Busy(Exception):
    """Another request is at its long work. Waiting for it would hold the last thread."""


@contextmanager
def long_work(is_long: bool) -> Iterator[None]:
    if not is_long:
        yield
        return
    if not _turn.acquire(blocking=False):
        raise Busy
    usual = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)
        _turn.release()
