"""How a room stands, for the pages that poll it. It holds no card, and no words but names."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from games.models import Game, Racer, Room
from games.models.prepared import prepared

from . import results, rooms

_ROOM = ("number", "is_racing", "starts_at", "ends_at", "next_deal", "used_at")
_PLAYER = ("player", "player__name", "player__hidden", "is_entered")
_GAME = ("game__progress", "game__status", "game__elapsed_ms", "game__stuck_ply")
_racers = prepared(
    lambda key: Racer.objects.filter(room__key=key).order_by("pk").values_list(*_PLAYER, *_GAME)
)
_room = prepared(lambda key: Room.objects.filter(key=key).values_list(*_ROOM))


def of(key: str) -> dict[str, Any] | None:
    if not (found := _room(key)):
        return None
    number, is_racing, starts_at, ends_at, next_deal, used_at = found[0]
    now, millisecond = timezone.now(), timedelta(milliseconds=1)
    racers = [
        {
            "id": pk,
            "name": "" if hidden else name,
            "entered": entered,
            "progress": (progress or 0) // 10,
            "status": status or "",
            "ran_out": status == Game.Status.GIVEN_UP and stuck_ply is not None,
            "elapsed_ms": elapsed_ms if status == Game.Status.WON else None,
        }
        for pk, name, hidden, entered, progress, status, elapsed_ms, stuck_ply in _racers(key)
    ]
    is_played = any(each["entered"] and each["status"] in ("", Game.Status.PLAYING) for each in racers)
    if is_racing and (now > ends_at or not is_played):
        for room in Room.objects.filter(key=key):
            results.catch_up(room)
        is_racing = False
    return {
        "number": number,
        "phase": "waiting" if not is_racing else "countdown" if now < starts_at else "racing",
        "ready": rooms.is_ready(next_deal, used_at),
        "starts_in": (starts_at - now) // millisecond if is_racing else 0,
        "ends_in": (ends_at - now) // millisecond if is_racing else 0,
        "racers": racers,
    }
