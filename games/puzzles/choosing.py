"""Which puzzle a player is given, and their game at it."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.db.models.functions import Abs
from django.utils import timezone

from games import play
from games.engine import Rules
from games.engine.catalogue import every_rules, options_key
from games.engine.goals import Aim
from games.models import Game, Player, Puzzle

from . import ratings


@cache
def games() -> dict[str, Rules]:
    """The games that have puzzles, each under its usual options, or else the first that hide no card."""
    found: dict[str, Rules] = {}
    for rules in every_rules():
        if not rules.hides_cards and (rules.key not in found or not options_key(rules)):
            found[rules.key] = rules
    return found


class Kind(NamedTuple):
    """The puzzles that a player has asked for."""

    rules: Rules
    aim: Aim | None = None  # None for any

    @property
    def puzzles(self) -> QuerySet[Puzzle]:
        return Puzzle.objects.filter(deal__variant=self.rules.key, goal_key__startswith=self.aim or "")


def untried_by(player: Player, kind: Kind) -> QuerySet[Puzzle]:
    return kind.puzzles.filter(~Exists(ratings.tries_of(player).filter(puzzle=OuterRef("pk"))))


def next_for(player: Player, kind: Kind, after: int | None = None) -> Puzzle | None:
    """The untried puzzle nearest the player's strength; or, if `after` is passed over, the next nearest."""
    nearest = untried_by(player, kind).order_by(Abs(F("mu") - ratings.of(player).mu), "pk")
    order = list(nearest.values_list("pk", flat=True))
    if after is not None and after in order:
        order = order[order.index(after) + 1 :] + order[: order.index(after)]
    return Puzzle.objects.get(pk=order[0]) if order else None


def leave_others(player: Player, staying: Puzzle | None = None) -> None:
    """A puzzle that was left after a move is a miss."""
    begun = Game.objects.of(player).in_progress().filter(mode=Game.Mode.PUZZLE)
    for game in begun.exclude(deal=staying.deal_id) if staying else begun:
        with suppress(play.Stale):
            play.give_up(game)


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
