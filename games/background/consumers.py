"""Running huey's consumers as threads of this process."""

import logging
import pkgutil
import threading
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from time import sleep
from typing import NoReturn

from django.db import Error, close_old_connections, connections
from huey.consumer import Consumer

from .queues import PROCESSES, TIMERS, Queue

logger = logging.getLogger(__name__)


class EmbeddedConsumer(Consumer):  # type: ignore[misc]
    def _set_signal_handlers(self) -> None:
        """Several consumers share a process, which sees to its own signals."""


def load_tasks() -> None:
    """Import the `tasks` module of every feature."""
    for feature in pkgutil.iter_modules(import_module("games").__path__, "games."):
        if feature.ispkg and find_spec(f"{feature.name}.tasks"):
            import_module(f"{feature.name}.tasks")


@cache
def start(queue: Queue) -> None:
    # Left alone, huey's polling slows to once in ten seconds.
    polling = {"initial_delay": queue.poll, "max_delay": queue.poll, "backoff": 1}
    EmbeddedConsumer(queue, workers=queue.threads, **polling).start()


def run(process: str) -> NoReturn:
    """Be one of a worker's processes."""
    load_tasks()
    for queue in PROCESSES[process][1]:
        start(queue)
    for where, seconds, function in TIMERS:
        if where == process:
            repeat(function, seconds)
    while True:
        sleep(3600)


def repeat(function: Callable[[], object], seconds: float) -> None:
    threading.Thread(target=_repeat, args=(function, seconds), daemon=True).start()


def _repeat(function: Callable[[], object], seconds: float) -> NoReturn:
    while True:
        try:
            function()
            close_old_connections()
        except Error as error:
            logger.warning("A timer cannot use the database: %s", " ".join(str(error).split()))
            connections.close_all()
            sleep(1)
        except Exception:
            logger.exception("A timer failed.")
            sleep(1)
        sleep(seconds)
