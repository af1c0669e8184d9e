"""Finding each room its next deal, and sweeping away the rooms and deals that nobody uses."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef, Q, QuerySet
from django.utils import timezone
from huey import crontab

from games.background import queues
from games.coach import supply
from games.models import Deal, Room

from . import results, rooms

NEVER_RACED, UNUSED = timedelta(days=1), timedelta(days=30)
# How long after its last use a room is searched for, so that a hopeless game does not keep a core for days.
SEARCHED_FOR = timedelta(minutes=10)
SWEPT_AT_ONCE = 200


def without_a_deal() -> QuerySet[Room]:
    return Room.objects.filter(next_deal=None, used_at__gt=timezone.now() - SEARCHED_FOR)


@queues.steady.task(priority=3)
def find_deal(room_id: int) -> None:
    room = without_a_deal().filter(pk=room_id).first()
    if room and (found := supply.winnable_among(room.rules, lambda: rooms.secret_deal(room.rules))):
        with transaction.atomic():
            without_a_deal().filter(pk=room_id).update(next_deal=rooms.hold_back(found[0]))


@queues.every(1, "answers")
def keep_supplied() -> None:
    if (wanting := without_a_deal().order_by("?").values_list("pk", flat=True)[:2]) and not any(
        isinstance(task, find_deal.task_class) for task in queues.steady.pending()
    ):
        for pk in wanting:
            find_deal(pk)


@queues.chores.periodic_task(crontab())
def close_rooms() -> None:
    now = timezone.now()
    for room in Room.objects.filter(Q(ends_at__lt=now) | Q(racers=None), is_racing=True).distinct():
        results.catch_up(room)
    expired = Q(racers=None) | Q(used_at__lt=now - UNUSED) | Q(number=0, used_at__lt=now - NEVER_RACED)
    _delete_some(Room.objects.filter(expired))
    _delete_some(_abandoned_deals())


def _abandoned_deals() -> QuerySet[Deal]:
    """Deals made for a race that no row of any table refers to, however their rooms went."""
    deals = Deal.objects.filter(opens_at__isnull=False)
    for relation in Deal._meta.get_fields(include_hidden=True):
        table: Any = relation.related_model
        if isinstance(relation, ForeignObjectRel):
            deals = deals.exclude(
                Exists(table._default_manager.filter(**{relation.field.name: OuterRef("pk")}))
            )
    return deals


def _delete_some(rows: QuerySet[Any]) -> None:
    rows.model.objects.filter(pk__in=list(rows.values_list("pk", flat=True)[:SWEPT_AT_ONCE])).delete()
