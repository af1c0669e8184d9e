"""Asking a worker: the queue as a view sees it."""

from typing import Any

from django.db import transaction

from games.deals.policy import Withheld
from games.engine import Position
from games.models import Deal, Job, Player

from . import bell, presence
from .lines import described, key_of

MOST_OPEN = 500
# Pages that are merely opened can fill only this much of the queue.
MOST_OPEN_FOR_PAGES = 20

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


def latest(kind: Job.Kind, player: Player, deal: Deal) -> Job | None:
    if not (player.pk and deal.pk):
        return None
    return Job.objects.filter(kind=kind, player=player, deal=deal).order_by("pk").last()


def submit(kind: Job.Kind, player: Player, deal: Deal, position: Position, **fields: Any) -> Job:
    """Store a question in place of the player's last of its kind. With `state`, it is already answered."""
    # A longer look must not hold up other players' hints.
    rank = Job.Kind.SOLVE if fields.get("effort") else kind
    with transaction.atomic():
        # Locked, so that racing requests cannot both stay.
        Player.objects.select_for_update(no_key=True).filter(pk=player.pk).exists()
        own = Job.objects.filter(kind=kind, player=player)
        (own.open() | own.filter(deal=deal)).delete()
        return _add(kind, rank, position, player=player, deal=deal, **fields)


def check_deal(opening: Position) -> None:
    """Have a deal rated because its page is open. Raises Unavailable."""
    require_room(MOST_OPEN_FOR_PAGES)
    _add(Job.Kind.DEAL, Job.Kind.DEAL, opening)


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


def _add(kind: Job.Kind, rank: Job.Kind, position: Position, **fields: Any) -> Job:
    job = Job.objects.create(kind=kind, priority=list(Job.Kind).index(rank), **described(position) | fields)
    if job.state == Job.State.OPEN:
        transaction.on_commit(bell.ring)
    return job
