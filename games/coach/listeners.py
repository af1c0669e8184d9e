"""What the coach does when a game begins or ends."""

from typing import Any

from django.dispatch import receiver

from games import leaderboard, play
from games.models import Game, Win

from . import pool, searches, tasks


@receiver(play.game_begun)
def _use_up_deal(game: Game, **_: Any) -> None:
    pool.note_played(game)


@receiver(play.game_ended)
def _give_par(game: Game, **_: Any) -> None:
    if game.status != Game.Status.WON or not (win := Win.objects.filter(game=game).first()):
        return
    if not (analysis := searches.of_deal(game.opening)):
        tasks.find_par(win.pk)
    elif analysis.par:
        leaderboard.set_par(win, analysis.par)
