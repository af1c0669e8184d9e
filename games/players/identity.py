"""Finding and storing players. A visitor has no row until `stored` is called, which only a POST does."""

from django.db import IntegrityError, transaction

from games.models import Player

from .names import generated_name, name_key

NAME_TRIES = 20


def find(**identity: int | str) -> Player:
    """The player with this `user_id` or `guest_key`, with a row or not yet."""
    try:
        return Player.objects.get(**identity)
    except Player.DoesNotExist:
        return Player(**identity)


def stored(player: Player) -> Player:
    """Give the player a row and a name, unless this or a racing request has done so."""
    for _ in range(NAME_TRIES):
        if player.pk:
            return player
        player.name = generated_name()
        player.name_key = name_key(player.name)
        try:
            with transaction.atomic():
                player.save()
        except IntegrityError:
            player = find(user_id=player.user_id) if player.user_id else find(guest_key=str(player.guest_key))
    raise IntegrityError("No unused name was found.")
