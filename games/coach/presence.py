"""Whether there is a worker to answer."""

import os
from collections.abc import Iterable

from django.utils import timezone

from games.models import Worker
from games.models.coach import LEASE

# Set by `cardsite serve` for its web process: a worker that has not reported yet is on its way.
SUPERVISED = "_CARDSITE_SUPERVISES_WORKER"


def report(name: str, compiled: Iterable[str]) -> None:
    Worker(name=name, compiled=list(compiled), seen_at=timezone.now()).save()


def live_workers() -> list[Worker]:
    return list(Worker.objects.filter(seen_at__gt=timezone.now() - LEASE))


def is_away() -> bool:
    return SUPERVISED not in os.environ and not live_workers()


def compiled_games() -> set[str]:
    return {variant for worker in live_workers() for variant in worker.compiled}
