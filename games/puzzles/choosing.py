"""Which puzzle a player is given, and their game at it."""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games import play
from games.models import Game, Player, Puzzle

from . import ratings


def next_for(player: Player) -> Puzzle | None:
    """The untried puzzle nearest to the player's own strength."""
    mu = ratings.of(player).mu
    untried = Puzzle.objects.filter(~Exists(ratings.tries_of(player).filter(puzzle=OuterRef("pk"))))
    nearest = (
        untried.filter(mu__gte=mu).order_by("mu", "pk").first(),
        untried.filter(mu__lt=mu).order_by("-mu", "pk").first(),
    )
    return min(filter(None, nearest), key=lambda puzzle: abs(puzzle.mu - mu), default=None)


def of_the_day() -> Puzzle | None:
    """Fixed by the first visit of the day (UTC): the newest that has not had its turn."""
    today = timezone.now().date()
    todays = Puzzle.objects.filter(day=today).select_related("deal")
    if not todays.exists() and (newest := Puzzle.objects.filter(day=None).order_by("pk").last()):
        with suppress(IntegrityError), transaction.atomic():
            Puzzle.objects.filter(pk=newest.pk, day=None).update(day=today)
    return todays.first()


def game_at(player: Player, puzzle: Puzzle) -> Game:
    game = play.open_deal(player, puzzle.deal, puzzle.rules, mode=Game.Mode.PUZZLE)
    if not game.pk:
        game.goal_key, game.start_url = puzzle.goal_key, puzzle.get_absolute_url()
        game.part = puzzle.pk
    return game
