"""Placing racers and ending a race. Finishers come first, then the rest by progress, then who gave up."""

from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games import play
from games.models import Deal, Game, Placing, Racer, Room

# A racer who has made no move for this long cannot keep the others waiting.
IDLE = timedelta(minutes=1)


def _placed(room: Room) -> QuerySet[Placing]:
    return room.placings.filter(number=room.number)


def unplaced(room: Room) -> QuerySet[Racer]:
    """Those in the latest race who have no result yet."""
    racers = room.racers.filter(is_entered=True).exclude(player__in=_placed(room).values("player"))
    return racers.select_related("player", "game").order_by("pk")


def _progress(racer: Racer) -> int:
    return racer.game.progress if racer.game else 0


def _placing(room: Room, racer: Racer) -> Placing:
    return Placing(
        room=room, number=room.number, player=racer.player, game=racer.game, progress=_progress(racer)
    )


def standings(room: Room) -> list[Placing]:
    """The latest race, best first. Those still racing have an unsaved row with no place."""
    placed = list(_placed(room).select_related("player", "game").order_by("place", "pk"))
    racing = [_placing(room, racer) for racer in unplaced(room)] if room.is_racing else []
    return sorted([*placed, *racing], key=lambda placing: placing.gave_up)


def may_end_at(room: Room) -> datetime:
    """When all who are still racing will be idle, if they make no more moves."""
    assert room.starts_at
    moves = [racer.game.played_at for racer in unplaced(room) if racer.game]
    # Whoever has not begun by the time that another has finished is not coming.
    if not moves and _placed(room).filter(gave_up=False).exists():
        return room.starts_at
    return max([room.starts_at, *moves]) + IDLE


@transaction.atomic
def settle(room: Room, *, leaver: int | None = None, ending: bool = False) -> None:
    """Place those whose games are over, and end the race if nobody is left in it or its time is up.

    `leaver` is the id of a player who gives up with or without a game. Calling it twice changes nothing.
    """
    same_race = Room.objects.filter(pk=room.pk, number=room.number, is_racing=True)
    if not same_race.select_for_update(no_key=True).first():
        return
    racers, racing = list(unplaced(room)), []
    last, ahead = len(racers) + _placed(room).count(), _placed(room).filter(gave_up=False).count()
    for racer in sorted(racers, key=lambda racer: racer.game.elapsed_ms if racer.game else 0):
        if racer.game and racer.game.status == Game.Status.WON:
            ahead += 1
            _place(room, racer, ahead, elapsed_ms=racer.game.elapsed_ms)
        elif racer.player_id == leaver or (racer.game and racer.game.is_over):
            _place(room, racer, last, gave_up=True)
        else:
            racing.append(racer)
    now = timezone.now()
    if racing and not ending and room.ends_at and now <= room.ends_at:
        return
    for racer in racing:
        _place(room, racer, ahead + 1 + sum(_progress(other) > _progress(racer) for other in racing))
    room.is_racing, room.used_at = False, now
    room.save(update_fields=["is_racing", "used_at"])
    Deal.objects.filter(pk=room.deal_id or 0, closes_at__gt=now).update(closes_at=now)
    # Afterwards, since another racer may hold their game's row while waiting for the room's.
    transaction.on_commit(partial(release, room.deal_id))


def _place(
    room: Room, racer: Racer, place: int, *, elapsed_ms: int | None = None, gave_up: bool = False
) -> None:
    placing = _placing(room, racer)
    placing.place, placing.elapsed_ms, placing.gave_up = place, elapsed_ms, gave_up
    placing.save()
    if place == 1 and placing.progress and not gave_up:
        Racer.objects.filter(pk=racer.pk).update(points=F("points") + 1)


def catch_up(room: Room) -> None:
    """Do what no move set off: the time ran out, the last racer was deleted, or a release was lost."""
    if room.is_racing and room.ends_at:
        racing = unplaced(room).exclude(game__status__in=[Game.Status.WON, Game.Status.GIVEN_UP])
        if timezone.now() > room.ends_at or not racing.exists():
            settle(room)
            room.is_racing = Room.objects.filter(pk=room.pk, number=room.number, is_racing=True).exists()
    elif room.racers.filter(game__mode=Game.Mode.RACE, game__status=Game.Status.PLAYING).exists():
        release(room.deal_id)


def release(deal_id: int | None) -> None:
    play.release_from_race(list(Game.objects.filter(deal=deal_id).values_list("pk", flat=True)))
