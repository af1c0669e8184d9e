"""Rooms: who is in them, and starting their races. Every change locks the room's row."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games import play, players
from games.background import presence
from games.deals import dealing
from games.deals.policy import Withheld
from games.engine import Rules
from games.engine.catalogue import options_key
from games.models import Challenge, Deal, Game, Placing, Player, Racer, Room

from . import results

FEWEST_RACERS, MOST_RACERS, MOST_ROOMS = 2, 30, 10
COUNTDOWN = timedelta(seconds=5)
# In some games a winnable deal is rare, or hard to prove. After this long a race may start without one.
DEAL_WAIT = timedelta(seconds=30)
# When a deal that waits for its race would open, if the race never began.
NEVER = timedelta(days=36_500)


class Refused(Withheld):
    status = 409


def _locked(room: Room) -> Room:
    if not (found := Room.objects.select_for_update(no_key=True).filter(pk=room.pk).first()):
        raise Refused(_("This room has closed."))
    return found


def _is_counting_down(room: Room) -> bool:
    return bool(room.is_racing and room.starts_at and timezone.now() < room.starts_at)


@transaction.atomic
def open_room(player: Player, rules: Rules, minutes: int) -> Room:
    """A second press finds the room that the first one made."""
    player = players.stored(player)
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).exists()
    wanted = {"variant": rules.key, "options": options_key(rules), "minutes": minutes}
    unused = Room.objects.filter(racers__player=player, number=0, **wanted)
    if room := next((each for each in unused if each.racers.count() == 1), None):
        return room
    room = Room.objects.create(**wanted)
    join(room, player)
    return room


@transaction.atomic
def join(room: Room, player: Player) -> None:
    room, player = _locked(room), players.stored(player)
    if room.racers.filter(player=player).exists():
        return
    if room.racers.count() >= MOST_RACERS:
        raise Refused(
            _("This room is full. The most players that a room can hold is {most}.").format(most=MOST_RACERS)
        )
    if Racer.objects.filter(player=player).count() >= MOST_ROOMS:
        raise Refused(
            _("Leave one of your race rooms first. The most that you can be in is {most}.").format(
                most=MOST_ROOMS
            )
        )
    Racer.objects.create(room=room, player=player, is_entered=_is_counting_down(room))
    Room.objects.filter(pk=room.pk).update(used_at=timezone.now())


def leave(room: Room, player: Player) -> None:
    """To leave in a race is to give it up."""
    # Before the room is locked, since a move locks its game first.
    racer = room.racers.filter(player=player.pk, game__mode=Game.Mode.RACE).first()
    if racer and racer.game and room.is_racing:
        with suppress(play.Refused, play.Stale):
            play.give_up(racer.game)
    with transaction.atomic():
        room = _locked(room)
        if not _is_counting_down(room):
            results.settle(room, leaver=player.pk)
        room.racers.filter(player=player.pk).delete()
        results.settle(room)
        if not room.racers.exists():
            room.delete()


def rooms_of(player: Player) -> QuerySet[Room]:
    """The last used first."""
    return (
        Room.objects.filter(racers__player=player).order_by("-used_at") if player.pk else Room.objects.none()
    )


def secret_deal(rules: Rules) -> Deal:
    """A shuffle with no row yet."""
    return dealing.secret_shuffle(rules, dealing.random_token())


def hold_back(deal: Deal) -> Deal:
    """Store a deal so that nobody can open it."""
    deal = dealing.stored(deal)
    Deal.objects.filter(pk=deal.pk).update(opens_at=timezone.now() + NEVER)
    return deal


def is_ready(next_deal: int | None, used_at: datetime) -> bool:
    """Whether the wait for a room's next deal is over."""
    return next_deal is not None or timezone.now() > used_at + DEAL_WAIT


@transaction.atomic
def start(room: Room, player: Player, number: int) -> None:
    """Begin the countdown to the race of this number, unless someone has."""
    room = _locked(room)
    _require_member(room, player)
    if number != room.number + 1 or _is_counting_down(room):
        return
    if room.racers.count() < FEWEST_RACERS:
        raise Refused(_("A race needs two players. Send the link to a friend."))
    if not (is_ready(room.next_deal_id, room.used_at) or presence.is_away()):
        raise Refused(_("We are still looking for a deal that can be won. Try again in a moment."))
    if room.is_racing:
        end(room, player, room.number)
    else:
        results.release(room.deal_id)
    room.is_checked, room.deal = bool(room.next_deal), room.next_deal or hold_back(secret_deal(room.rules))
    room.number, room.next_deal, room.is_racing, room.used_at = number, None, True, timezone.now()
    room.starts_at = room.used_at + COUNTDOWN
    room.ends_at = room.starts_at + timedelta(minutes=room.minutes)
    room.save()
    Deal.objects.filter(pk=room.deal.pk).update(opens_at=room.starts_at, closes_at=room.ends_at)
    room.racers.update(is_entered=True, game=None)


@transaction.atomic
def end(room: Room, player: Player, number: int) -> None:
    """End the race of this number without waiting for those who have stopped playing."""
    room = _locked(room)
    _require_member(room, player)
    if not room.is_racing or number != room.number:
        return
    if results.unplaced(room).filter(player=player).exists():
        raise Refused(_("You are still in this race. Finish your game or give up first."))
    if timezone.now() < results.may_end_at(room):
        raise Refused(_("Someone is still playing, so the race goes on."))
    results.settle(room, ending=True)


def _require_member(room: Room, player: Player) -> None:
    if not room.racers.filter(player=player.pk).exists():
        raise Refused(_("Join the room first."))


def game_in(room: Room, player: Player, number: int | None = None) -> Game:
    """The player's game in the room's latest race, which must be of this number. Raises Withheld."""
    if number not in (None, room.number):
        raise Refused(_("That race is over."))
    racer = room.racers.filter(player=player.pk, is_entered=True).select_related("game").first()
    if racer and racer.game:
        racer.game.player = player
        return racer.game
    if not (racer and room.is_racing and room.deal and room.starts_at):
        raise Refused(_("You are not in a race here just now. Go back to the room."))
    game = play.open_deal(player, room.deal, room.rules, mode=Game.Mode.RACE)
    if not game.pk:
        # With the race's number, so that a first move which arrives late is not made in the rematch.
        game.start_url = reverse("race-table", args=[room.key], query={"race": room.number})
        game.deadline = room.ends_at
        game.elapsed_ms = (timezone.now() - room.starts_at) // timedelta(milliseconds=1)
    return game


def merge_players(guest: Player, account: Player) -> None:
    """Where both are in a room, the one who is racing stays, with the points of both."""
    for joined in Racer.objects.filter(player=guest):
        if twin := Racer.objects.filter(player=account, room=joined.room_id).first():
            joined.points += twin.points
            joined.game_id, joined.is_entered = (
                joined.game_id or twin.game_id,
                joined.is_entered or twin.is_entered,
            )
            twin.delete()
        joined.player = account
        joined.save()
    Placing.objects.filter(player=guest).update(player=account)
    taken = Challenge.objects.filter(player=guest).exclude(win__challenges__player=account)
    taken.update(player=account)
    Challenge.objects.filter(player=account, win__game__player=account).delete()
