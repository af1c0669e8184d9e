"""A worker's two processes, and keeping them alive: the coach answers players, and the scout finds deals."""

import multiprocessing
import os
import secrets
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess

from django.db import Error

from cardsite.config.solver_cache import use_solver_cache

from .signals import end_with_parent
from .startup import start_django

# Seconds before a process that has died is started again, and that one is given to end.
RESTART_AFTER, GRACE = 1, 2
LOWEST_PRIORITY = 19


@contextmanager
def supervised_worker() -> Iterator[None]:
    """Run a worker while the body runs. Its processes stay in this process group, and end with this one."""
    from games.coach.presence import SUPERVISED

    os.environ[SUPERVISED] = "1"
    name, ending, lock = secrets.token_hex(8), threading.Event(), threading.Lock()
    children: dict[Callable[[str], None], BaseProcess] = {}

    def start_missing() -> None:
        with lock:
            for role in (run_coach, run_scout):
                if not ending.is_set() and (role not in children or not children[role].is_alive()):
                    # Not a fork: this process has threads, and may hold a database connection.
                    child = multiprocessing.get_context("spawn").Process(target=role, args=(name,))
                    child.start()
                    children[role] = child

    def supervise() -> None:
        while not ending.wait(RESTART_AFTER):
            with suppress(OSError):  # out of memory or processes, for now
                start_missing()

    try:
        # The children inherit this, so that an early Ctrl-C does not break into their imports.
        on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
        start_missing()
        signal.signal(signal.SIGINT, on_interrupt)
        threading.Thread(target=supervise, daemon=True).start()
        yield
    finally:
        with lock:
            ending.set()
        for child in children.values():
            child.terminate()
        for child in children.values():
            child.join(GRACE)
            child.kill()


def run_coach(name: str) -> None:
    _begin()
    from games.coach.worker import Coach

    coach = Coach(name)

    def leave() -> None:
        with suppress(Error):
            coach.leave()
        os._exit(0)

    # A thread has a connection of its own, whatever the signal has interrupted.
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=leave).start())
    coach.run()


def run_scout(_name: str) -> None:
    _begin()
    from games.coach.scout import Scout

    if hasattr(os, "nice"):
        os.nice(LOWEST_PRIORITY)
    Scout().run()


def _begin() -> None:
    # Ctrl-C reaches the whole group, and the parent ends its children.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()
    use_solver_cache()
    start_django()
