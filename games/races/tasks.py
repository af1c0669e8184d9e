"""Finding each room its next deal, and closing rooms that nobody uses."""

from datetime import timedelta
from time import monotonic

from django.db.models import Q, QuerySet
from django.utils import timezone
from huey import crontab

from games.background import queues
from games.coach import searches
from games.models import Room
from games.solver import Verdict

from . import rooms

SECONDS_A_TASK = 0.5
GLANCE = searches.Allowance(0.4)
NEVER_RACED, UNUSED = timedelta(days=1), timedelta(days=30)


def without_a_deal() -> QuerySet[Room]:
    return Room.objects.filter(next_deal=None)


@queues.steady.task(priority=3)
def find_deal(room_id: int) -> None:
    if not (room := without_a_deal().filter(pk=room_id).first()):
        return
    searches.compile_for(room.rules)
    deadline = monotonic() + SECONDS_A_TASK
    while True:
        deal = rooms.secret_deal(room.rules)
        if searches.search(deal.opening(room.rules), GLANCE).verdict is Verdict.WINNABLE:
            without_a_deal().filter(pk=room_id).update(next_deal=rooms.hold_back(deal))
            return
        if monotonic() > deadline:
            return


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
    for room in Room.objects.filter(is_racing=True, ends_at__lt=now):
        rooms.end_if_due(room)
    expired = Q(racers=None) | Q(used_at__lt=now - UNUSED) | Q(number=0, used_at__lt=now - NEVER_RACED)
    Room.objects.filter(pk__in=list(Room.objects.filter(expired).values_list("pk", flat=True)[:200])).delete()
