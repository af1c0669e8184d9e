"""Sharing the work of `cardsite solve` and `cardsite selfplay` among processes."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from threading import Event, Thread
from typing import TypeVar

import click

T = TypeVar("T")
R = TypeVar("R")

# How far each process may run ahead of a slow batch.
LEAD = 64
# Windows can wait on only so many processes at once, and Python refuses more.
MOST_ON_WINDOWS = 61


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def in_order(work: Callable[[T], R], batches: Iterable[T], jobs: int) -> Iterator[Iterator[R]]:
    """The result for each batch, in order. Leaving the context ends the processes at once."""
    if jobs == 1:
        yield map(work, batches)
        return
    if sys.platform == "win32":
        jobs = min(jobs, MOST_ON_WINDOWS)
    # A fork inherits the loaded solver, but is safe only on Linux.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    others = set(multiprocessing.active_children())
    with (
        _ctrl_c_noted() as interrupted,
        ProcessPoolExecutor(jobs, context, initializer=_follow_parent) as pool,
    ):
        try:
            submitted = (pool.submit(work, batch) for batch in batches)
            yield _results(deque(islice(submitted, LEAD * jobs)), submitted, interrupted)
        except BrokenProcessPool as error:
            raise click.ClickException(
                "A solver process was killed, perhaps for want of memory. Try fewer --jobs."
            ) from error
        finally:
            for process in set(multiprocessing.active_children()) - others:
                process.terminate()


@contextmanager
def _ctrl_c_noted() -> Iterator[Event]:
    """Raised just anywhere, KeyboardInterrupt can break the pool's locks. A second Ctrl-C does raise it."""
    interrupted = Event()

    def note(*_: object) -> None:
        signal.signal(signal.SIGINT, usual)
        interrupted.set()

    usual = signal.signal(signal.SIGINT, note)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual)


def _results(pending: deque[Future[R]], later: Iterator[Future[R]], interrupted: Event) -> Iterator[R]:
    while pending:
        if interrupted.is_set():
            raise KeyboardInterrupt
        if wait([pending[0]], timeout=0.05).done:
            yield pending.popleft().result()
            pending.extend(islice(later, 1))


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()
