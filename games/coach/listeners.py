"""What the coach does when a game begins or ends."""

from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from games import leaderboard, play
from games.models import Game, Win

from . import analyses, pool, tasks


@receiver(play.game_begun)
def _use_up_deal(game: Game, **_: Any) -> None:
    pool.note_played(game)


@receiver(play.game_ended)
def _give_par(game: Game, **_: Any) -> None:
    if game.status != Game.Status.WON or not (win := Win.objects.filter(game=game).first()):
        return
    if not (analysis := analyses.of_deal(game.opening)):
        transaction.on_commit(partial(tasks.find_par, win.pk))
    elif analysis.par:
        leaderboard.set_par(win, analysis.par)
