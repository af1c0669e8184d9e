"""Rooms: who is in them, and starting and ending their races. Every change locks the room's row."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone

from games import play, players
from games.background import presence
from games.deals import dealing
from games.deals.policy import Withheld
from games.engine import Rules
from games.engine.catalogue import options_key
from games.models import Challenge, Deal, Game, Placing, Player, Racer, Room

FEWEST_RACERS, MOST_RACERS, MOST_ROOMS = 2, 30, 10
COUNTDOWN = timedelta(seconds=5)
# When a deal that waits for its race would open, if the race never began.
NEVER = timedelta(days=36_500)


class Refused(Withheld):
    status = 409


def _locked(room: Room) -> Room:
    if not (found := Room.objects.select_for_update(no_key=True).filter(pk=room.pk).first()):
        raise Refused("This room has closed.")
    return found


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
        raise Refused(f"This room is full: it holds {MOST_RACERS} players.")
    if Racer.objects.filter(player=player).count() >= MOST_ROOMS:
        raise Refused(f"You are in {MOST_ROOMS} race rooms, which is the most. Leave one first.")
    Racer.objects.create(room=room, player=player)
    Room.objects.filter(pk=room.pk).update(used_at=timezone.now())


@transaction.atomic
def leave(room: Room, player: Player) -> None:
    room = _locked(room)
    if room.is_racing and room.racers.filter(player=player.pk, is_entered=True).exists():
        raise Refused("You are in this race. You can leave the room once it is over.")
    room.racers.filter(player=player.pk).delete()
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


@transaction.atomic
def start(room: Room, player: Player, number: int) -> None:
    """Begin the countdown to the race of this number, unless someone has."""
    room = _locked(room)
    if not room.racers.filter(player=player.pk).exists():
        raise Refused("Join the room first.")
    if room.is_racing or number != room.number + 1:
        return
    if room.racers.count() < FEWEST_RACERS:
        raise Refused("A race needs two players. Send the link to a friend.")
    if not room.next_deal and not presence.is_away():
        raise Refused("A winnable deal is still being found. Try again in a moment.")
    _release(room)
    room.is_checked, room.deal = bool(room.next_deal), room.next_deal or hold_back(secret_deal(room.rules))
    room.number, room.next_deal, room.is_racing, room.used_at = number, None, True, timezone.now()
    room.starts_at = room.used_at + COUNTDOWN
    room.ends_at = room.starts_at + timedelta(minutes=room.minutes)
    room.save()
    Deal.objects.filter(pk=room.deal.pk).update(opens_at=room.starts_at, closes_at=room.ends_at)
    room.racers.update(is_entered=True, game=None)


def game_in(room: Room, player: Player) -> Game:
    """The player's game in the room's latest race. Raises Withheld."""
    racer = room.racers.filter(player=player.pk, is_entered=True).select_related("game").first()
    if racer and racer.game:
        racer.game.player = player
        return racer.game
    if not (racer and room.is_racing and room.deal and room.starts_at):
        raise Refused("You are not in a race here just now. Go back to the room.")
    game = play.open_deal(player, room.deal, room.rules, mode=Game.Mode.RACE)
    if not game.pk:
        game.deadline, game.start_url = room.ends_at, reverse("race-table", args=[room.key])
        game.elapsed_ms = (timezone.now() - room.starts_at) // timedelta(milliseconds=1)
    return game


@transaction.atomic
def end(room_id: int, deal_id: int, first_home: Game | None = None) -> None:
    """Place the racers as they stand. Of two calls for one race, only the first does anything."""
    now = timezone.now()
    if not Room.objects.filter(pk=room_id, deal=deal_id, is_racing=True).update(is_racing=False, used_at=now):
        return
    room = Room.objects.get(pk=room_id)
    Deal.objects.filter(pk=deal_id, closes_at__gt=now).update(closes_at=now)

    def standing(racer: Racer) -> tuple[bool, int]:
        """The lowest comes first."""
        return not (first_home and racer.game == first_home), -(racer.game.progress if racer.game else 0)

    racers = sorted(room.racers.filter(is_entered=True).select_related("game"), key=standing)
    standings = list(map(standing, racers))
    Placing.objects.bulk_create(
        Placing(
            room=room,
            number=room.number,
            player_id=racer.player_id,
            game=racer.game,
            place=standings.index(stood) + 1,
            progress=-stood[1],
            elapsed_ms=first_home.elapsed_ms if first_home and not stood[0] else None,
        )
        for racer, stood in zip(racers, standings, strict=True)
    )
    winners = [
        racer.pk for racer, stood in zip(racers, standings, strict=True) if stood == standings[0] and stood[1]
    ]
    Racer.objects.filter(pk__in=winners).update(points=F("points") + 1)
    # Afterwards, since another racer may hold their game's row while waiting for the room's.
    transaction.on_commit(partial(_release, room))


def end_if_due(room: Room) -> None:
    if room.is_racing and room.deal_id and room.ends_at and timezone.now() > room.ends_at:
        end(room.pk, room.deal_id)
        room.refresh_from_db()
    if (
        not room.is_racing
        and room.racers.filter(game__mode=Game.Mode.RACE, game__status=Game.Status.PLAYING).exists()
    ):
        _release(room)


def _release(room: Room) -> None:
    play.release_from_race(list(Game.objects.filter(deal=room.deal_id).values_list("pk", flat=True)))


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
