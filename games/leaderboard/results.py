"""What a finished game has earned: records, streaks, a star, and its ranks."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Count, Min, Q

from games.deals import daily
from games.models import Game, Win

from . import rankings, stars, streaks
from .rankings import Place


class Bests(NamedTuple):
    """The records that a win beat, as they stood before it, in its game and under its options."""

    moves: int | None = None
    elapsed_ms: int | None = None
    moves_on_deal: int | None = None


class Star(NamedTuple):
    days_running: int
    has_trophy: bool  # for the daily's month
    has_todays: bool


@dataclass
class Result:
    game: Game
    streak: streaks.Streak = field(default_factory=streaks.Streak)
    win: Win | None = None
    wins: int = 0  # under these options, up to this one
    beaten: Bests = field(default_factory=Bests)
    star: Star | None = None
    by_moves: Place | None = None
    by_time: Place | None = None
    on_the_day: Place | None = None

    @property
    def joins_streak(self) -> bool:
        """Now, or once an earlier game is finished."""
        return bool(self.win and not self.win.assisted and self.game.attempt == 1)

    @property
    def waits_for(self) -> Game | None:
        """The earlier game that must be finished before this win joins the streak."""
        held_by = self.streak.held_by
        return held_by if self.joins_streak and held_by and held_by.pk < self.game.pk else None

    @property
    def shows_streak(self) -> bool:
        return self.joins_streak and not self.waits_for and self.streak.current > 1

    @property
    def is_longest_streak(self) -> bool:
        return self.streak.best > 1 and self.streak.best_reached == self.game.pk


def of(game: Game) -> Result:
    if not game.is_ranked:
        return Result(game)
    result = Result(game, streaks.of(game.player, game.variant, game.options))
    if win := Win.objects.filter(game=game).select_related("deal", "daily", "player").first():
        result.win, (result.wins, result.beaten) = win, _against_earlier(win)
        result.by_moves = rankings.deal_place(win, rankings.BY_MOVES)
        result.by_time = rankings.deal_place(win, rankings.BY_TIME)
        result.on_the_day = rankings.daily_place(win)
        if win.daily:
            earned, day = stars.of(win.player), win.daily.day
            # A day that is made up leaves the days running as they are today.
            running = earned.days_running(day if day in earned.kept else None)
            result.star = Star(running, day.replace(day=1) in earned.trophies, daily.today() in earned.won)
    return result


def _against_earlier(win: Win) -> tuple[int, Bests]:
    earlier = Win.objects.filter(
        player=win.player_id, variant=win.variant, options=win.options, pk__lt=win.pk
    )
    best = earlier.aggregate(
        wins=Count("pk"),
        fewest=Min("moves"),
        fastest=Min("elapsed_ms"),
        here=Min("moves", filter=Q(deal=win.deal_id)),
    )

    def if_beaten(record: int | None, made: int, shown_in: int = 1) -> int | None:
        return record if record is not None and made // shown_in < record // shown_in else None

    return best["wins"] + 1, Bests(
        moves=if_beaten(best["fewest"], win.moves),
        elapsed_ms=if_beaten(best["fastest"], win.elapsed_ms, shown_in=1000),
        moves_on_deal=if_beaten(best["here"], win.moves),
    )
