"""A race follows its games. No request can set a place or a result."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from games import play
from games.models import Game, Racer, Room

from . import rooms


@receiver(play.game_begun)
def _enter(game: Game, **_: Any) -> None:
    if game.mode == Game.Mode.RACE:
        Racer.objects.filter(player=game.player_id, room__deal=game.deal_id, game=None).update(game=game)


@receiver(play.game_ended)
def _finish(game: Game, **_: Any) -> None:
    if game.mode != Game.Mode.RACE:
        return
    for room in Room.objects.select_for_update(no_key=True).filter(deal=game.deal_id):
        still_in = room.racers.filter(Q(game=None) | Q(game__status=Game.Status.PLAYING), is_entered=True)
        if game.status == Game.Status.WON:
            rooms.end(room.pk, game.deal_id, first_home=game)
        elif not still_in.exists():
            rooms.end(room.pk, game.deal_id)
