"""What the coach does when a game begins or ends."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver
from django.utils import timezone

from games import leaderboard, play
from games.models import DealAnalysis, Game, Win

from . import searches, tasks


@receiver(play.game_begun)
def _use_up_deal(game: Game, **_: Any) -> None:
    deal = game.deal
    address = Q(number=deal.number) if deal.number else Q(token=deal.slug, is_fresh=True)
    played = DealAnalysis.objects.filter(address, variant=game.variant, options=game.options)
    played.update(is_fresh=False, dealt_at=timezone.now())


@receiver(play.game_ended)
def _give_par(game: Game, **_: Any) -> None:
    if game.status != Game.Status.WON or not (win := Win.objects.filter(game=game).first()):
        return
    if not (analysis := searches.of_deal(game.opening)):
        tasks.find_par(win.pk)
    elif analysis.par:
        leaderboard.set_par(win, analysis.par)
