from typing import Any

from django.dispatch import receiver

from games import play
from games.models import Game

from . import ratings


@receiver(play.game_ended)
def _rate_first_try(game: Game, **_: Any) -> None:
    if game.mode == Game.Mode.PUZZLE:
        ratings.record(game)
