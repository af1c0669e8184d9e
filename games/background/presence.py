"""Whether there is a worker to answer, and which games it has compiled."""

import os
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Worker

# Holds the worker's name in its own processes, and in the web processes of the `serve` that started it.
SUPERVISED = "_CARDSITE_SUPERVISES_WORKER"
# A worker that has not reported for this long is taken to be gone.
SILENCE = timedelta(seconds=8)


def report() -> None:
    name, now = os.environ[SUPERVISED], timezone.now()
    if not Worker.objects.filter(name=name).update(seen_at=now):
        Worker.objects.get_or_create(name=name, defaults={"seen_at": now})


def note_compiled(variant: str) -> None:
    if SUPERVISED in os.environ:
        report()
        with transaction.atomic():
            worker = Worker.objects.select_for_update().get(name=os.environ[SUPERVISED])
            worker.compiled = sorted({*worker.compiled, variant})
            worker.save(update_fields=["compiled"])


def compiled_here() -> list[str]:
    """The games that some process of this worker has compiled, so that the others need only load them."""
    found = Worker.objects.filter(name=os.environ.get(SUPERVISED, "")).first()
    return list(found.compiled) if found else []


def leave() -> None:
    Worker.objects.filter(name=os.environ[SUPERVISED]).delete()


def live_workers() -> list[Worker]:
    # A report from the future was made before the clock was set back.
    now = timezone.now()
    return list(Worker.objects.filter(seen_at__range=(now - SILENCE, now + SILENCE)))


def is_away() -> bool:
    """A supervised worker that has not reported yet is on its way."""
    return SUPERVISED not in os.environ and not live_workers()


def compiled_games() -> set[str]:
    return {variant for worker in live_workers() for variant in worker.compiled}
