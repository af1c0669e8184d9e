"""Starting a worker's processes, and keeping them alive. Each runs huey's consumers for some queues."""

import multiprocessing
import os
import secrets
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess

from django.db import Error

from cardsite.config.solver_cache import use_solver_cache

from .signals import end_with_parent, stop_signals
from .startup import start_django

# Seconds before a process that has died is started again, and that one is given to end.
RESTART_AFTER, GRACE = 1, 2


@contextmanager
def supervised_worker() -> Iterator[None]:
    """Run a worker while the body runs. Its processes stay in this process group, and end with this one."""
    from games.background.presence import SUPERVISED
    from games.background.queues import PROCESSES

    os.environ[SUPERVISED] = secrets.token_hex(8)
    ending, lock = threading.Event(), threading.Lock()
    children: dict[str, BaseProcess] = {}

    def start_missing() -> None:
        with lock:
            for role in PROCESSES:
                if not ending.is_set() and (role not in children or not children[role].is_alive()):
                    # Not a fork: this process has threads, and may hold a database connection.
                    child = multiprocessing.get_context("spawn").Process(target=run_process, args=(role,))
                    child.start()
                    children[role] = child

    def supervise() -> None:
        while not ending.wait(RESTART_AFTER):
            with suppress(OSError):  # out of memory or processes, for now
                start_missing()

    try:
        # A terminal signals the whole group. The children inherit this, and their parent ends them.
        usual = {each: signal.signal(each, signal.SIG_IGN) for each in set(stop_signals()) - {signal.SIGTERM}}
        start_missing()
        for each, handler in usual.items():
            signal.signal(each, handler)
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


def run_process(role: str) -> None:
    # Ctrl-C reaches the whole group, and the parent ends its children.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()
    use_solver_cache()
    start_django()
    from games.background import consumers, presence, queues

    if hasattr(os, "nice"):
        os.nice(queues.PROCESSES[role][0])

    def leave() -> None:
        with suppress(Error):
            if role == "answers":
                presence.leave()
        os._exit(0)

    # A thread has a connection of its own, whatever the signal has interrupted.
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=leave).start())
    consumers.run(role)
