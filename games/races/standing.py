"""How a room stands, for the pages that poll it. It holds no card."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from games.models import Racer, Room
from games.models.prepared import prepared

from . import rooms

_ROOM = ("number", "is_racing", "starts_at", "ends_at", "next_deal")
_RACER = ("player", "player__name", "is_entered", "game__progress", "game__status")
_racers = prepared(lambda key: Racer.objects.filter(room__key=key).order_by("pk").values_list(*_RACER))
_room = prepared(lambda key: Room.objects.filter(key=key).values_list(*_ROOM))


def of(key: str) -> dict[str, Any] | None:
    if not (found := _room(key)):
        return None
    number, is_racing, starts_at, ends_at, next_deal = found[0]
    now, millisecond = timezone.now(), timedelta(milliseconds=1)
    if is_racing and now > ends_at:
        rooms.end_if_due(Room.objects.get(key=key))
        is_racing = False
    return {
        "number": number,
        "phase": "waiting" if not is_racing else "countdown" if now < starts_at else "racing",
        "ready": next_deal is not None,
        "starts_in": (starts_at - now) // millisecond if is_racing else 0,
        "ends_in": (ends_at - now) // millisecond if is_racing else 0,
        "racers": [
            {
                "id": pk,
                "name": name,
                "entered": entered,
                "progress": (progress or 0) // 10,
                "status": status or "",
            }
            for pk, name, entered, progress, status in _racers(key)
        ],
    }
