"""Storing a question for a worker, and saying how it stands."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games.background import presence
from games.deals.policy import Withheld
from games.engine import Position
from games.models import Deal, Job, Player

from . import tasks
from .lines import described, key_of

MOST_OPEN = 500
# Pages that are merely opened can fill only this much of the queue.
MOST_OPEN_FOR_PAGES = 20
# Of one player's solutions, or reviews.
MOST_OPEN_OF_A_KIND = 5

AWAY = "The coach is away: no worker is running. You can play on."


class Unavailable(Withheld):
    """The coach will not take this question now."""


class Away(Unavailable):
    status = 503

    def __init__(self) -> None:
        super().__init__(AWAY)


class Busy(Unavailable):
    status = 429

    def __init__(self) -> None:
        super().__init__("The coach has too many questions just now. Try again in a minute.")


def require_room(limit: int = MOST_OPEN) -> None:
    if presence.is_away():
        raise Away
    if Job.objects.open().count() >= limit:
        raise Busy


def own(kind: Job.Kind, player: Player, deal: Deal) -> QuerySet[Job]:
    """The newest first."""
    if not (player.pk and deal.pk):
        return Job.objects.none()
    return Job.objects.filter(kind=kind, player=player, deal=deal).order_by("-pk")


def submit(kind: Job.Kind, player: Player, deal: Deal, position: Position, **fields: Any) -> Job:
    """Store a question. With `state`, it is already answered. Raises Unavailable."""
    with transaction.atomic():
        # Locked, so that racing requests cannot both stay.
        Player.objects.select_for_update(no_key=True).filter(pk=player.pk).exists()
        asked = Job.objects.filter(kind=kind, player=player)
        if kind in tasks.ABOUT_THE_TABLE:
            (asked.open() | asked.filter(deal=deal)).delete()
        else:
            asked.filter(key=key_of(position), game=fields.get("game")).delete()
            if asked.open().count() >= MOST_OPEN_OF_A_KIND:
                raise Unavailable(f"You have {MOST_OPEN_OF_A_KIND} of these under way. Wait for one to end.")
        return _add(kind, position, player=player, deal=deal, **fields)


def check_deal(opening: Position, number: int | None) -> None:
    """Have a deal analysed because its page is open. Raises Unavailable."""
    require_room(MOST_OPEN_FOR_PAGES)
    _add(Job.Kind.DEAL, opening, details={"number": number})


def is_being_checked(opening: Position) -> bool:
    return Job.objects.open().filter(kind=Job.Kind.DEAL, key=key_of(opening)).exists()


def progress(job: Job) -> str:
    """Why an open job has no answer yet."""
    if job.variant in presence.compiled_games():
        return (
            "The coach is looking further…" if job.effort and job.kind == "hint" else "The coach is thinking…"
        )
    if presence.is_away():
        return AWAY
    return "The coach is warming up. Its answer will appear here in a moment…"


def _add(kind: Job.Kind, position: Position, **fields: Any) -> Job:
    job = Job.objects.create(kind=kind, **described(position) | fields)
    if job.state == Job.State.OPEN:
        transaction.on_commit(partial(tasks.send, job))
    return job
