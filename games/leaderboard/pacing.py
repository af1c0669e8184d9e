"""Long work in short transactions, so that other players' moves are not kept waiting."""

import math
from collections.abc import Callable
from time import monotonic, sleep

from django.db import transaction

# How long a request may go on with such work. The worker does the rest.
SECONDS_IN_A_REQUEST = 1.0
# A writer that waits for SQLite's lock sleeps between tries, at first for up to 25 ms.
SHORTEST_REST = 0.03

# Does a little of the work, in a transaction of its own, and says whether more remains.
Step = Callable[[], bool]


def begin(step: Step) -> None:
    """Take one step in the caller's transaction, and more for a moment once that has been committed."""
    if step():
        transaction.on_commit(lambda: repeat(step, SECONDS_IN_A_REQUEST), robust=True)


def repeat(step: Step, seconds: float = math.inf) -> bool:
    """Take steps, resting before each for as long as the last took. Returns whether the work is done."""
    deadline, took = monotonic() + seconds, 0.0
    while monotonic() < deadline:
        sleep(max(took, SHORTEST_REST))
        began = monotonic()
        if not step():
            return True
        took = monotonic() - began
    return False
