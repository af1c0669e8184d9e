"""A race follows its games. No request can set a place or a result."""

from typing import Any

from django.dispatch import receiver

from games import play
from games.models import Game, Racer, Room

from . import results


@receiver(play.game_begun)
def _enter(game: Game, **_: Any) -> None:
    if game.mode == Game.Mode.RACE:
        Racer.objects.filter(player=game.player_id, room__deal=game.deal_id, game=None).update(game=game)


@receiver(play.game_ended)
def _finish(game: Game, **_: Any) -> None:
    if game.mode == Game.Mode.RACE:
        for room in Room.objects.filter(deal=game.deal_id):
            results.settle(room)
