"""A player's figures. Every win counts; those without help are also counted by themselves."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Avg, Count, Max, Min, Q
from django.utils import timezone

from games.engine import Rules
from games.engine.catalogue import options_label, rules_from_key
from games.models import Game, Player, Standing, Win, WinStreak

from . import standings, streaks
from .weeks import ALL_TIME

DAYS_CHARTED = 30
# Two spans of the ranking against par, so that the latest can be compared with the one before.
WINS_CHARTED = 2 * standings.LATEST_WINS


@dataclass
class Record:
    """A game is played from its first move, but counts towards the rate only when it ends."""

    played: int = 0
    won: int = 0
    unaided: int = 0  # of those won
    lost: int = 0

    @property
    def finished(self) -> int:
        return self.won + self.lost

    @property
    def win_rate(self) -> int | None:
        return self._share(self.won)

    @property
    def unaided_rate(self) -> int | None:
        return self._share(self.unaided)

    def _share(self, wins: int) -> int | None:
        """In 100 finished games. It is 0 or 100 only if it is exactly so."""
        if not self.finished:
            return None
        rate = round(100 * wins / self.finished)
        return min(max(rate, 1), 99) if 0 < wins < self.finished else rate

    def add(self, status: str, assisted: bool | None, games: int = 1) -> None:
        self.played += games
        if status == Game.Status.GIVEN_UP:
            self.lost += games
        elif status == Game.Status.WON:
            self.won += games
            self.unaided += 0 if assisted else games


class Bests(NamedTuple):
    fewest_moves: int
    best_time: int
    average_moves: float
    average_time: float
    unaided_moves: int | None
    unaided_time: int | None


@dataclass
class GameFigures:
    """Of one game under one choice of options."""

    rules: Rules
    options: str
    record: Record = field(default_factory=Record)
    streak: streaks.Streak = field(default_factory=streaks.Streak)
    bests: Bests | None = None
    best_under_any_options: int = 0  # a longer streak, from when they were not kept apart

    @property
    def options_label(self) -> str:
        return options_label(self.rules)


class Trend(NamedTuple):
    wins: list[Win]  # the oldest first
    latest: int | None  # moves for each 1,000 of par
    before: int | None  # the same over the wins before those, if there are enough


class Statistics(NamedTuple):
    total: Record
    games: list[GameFigures]  # only those played, the most played first
    days: dict[date, Record]  # the latest days, by when each game was last played
    trend: Trend
    puzzle_rating: int | None


def of(player: Player) -> Statistics:
    """The player must be stored."""
    total, games, latest = Record(), dict[streaks.Kind, GameFigures](), dict[streaks.Kind, int]()
    played = Game.objects.of(player).ranked()
    groups = played.values_list("variant", "options", "status", "win__assisted")
    counts = groups.annotate(count=Count("pk"), last=Max("pk", filter=Q(attempt=1), default=0))
    for variant, options, status, assisted, count, last in counts:
        figures = games.setdefault((variant, options), GameFigures(rules_from_key(variant, options), options))
        latest[variant, options] = max(latest.get((variant, options), 0), last)
        for record in (total, figures.record):
            record.add(status, assisted, count)
    runs, bests = streaks.of_all(player, latest), _bests(player)
    by_play = sorted(games, key=lambda kind: (-games[kind].record.played, kind))
    for kind in by_play:
        games[kind].streak, games[kind].bests = runs[kind], bests.get(kind)
        if mixed := runs.pop((kind[0], WinStreak.ANY_OPTIONS), None):
            games[kind].best_under_any_options = mixed.best

    today = timezone.localdate()
    days = {today - timedelta(days=ago): Record() for ago in reversed(range(DAYS_CHARTED))}
    recent = played.filter(played_at__gte=timezone.now() - timedelta(days=DAYS_CHARTED))
    for played_at, status, assisted in recent.values_list("played_at", "status", "win__assisted"):
        if (day := timezone.localdate(played_at)) in days:
            days[day].add(status, assisted)

    rated = Standing.objects.filter(player=player, measure=Standing.Measure.PUZZLES, week=ALL_TIME)
    rating = rated.values_list("value", flat=True).first()
    return Statistics(total, [games[kind] for kind in by_play], days, _trend(player), rating)


def _bests(player: Player) -> dict[streaks.Kind, Bests]:
    unaided = Q(assisted=False)
    rows = (
        Win.objects.filter(player=player)
        .values_list("variant", "options")
        .annotate(
            fewest_moves=Min("moves"),
            best_time=Min("elapsed_ms"),
            average_moves=Avg("moves"),
            average_time=Avg("elapsed_ms"),
            unaided_moves=Min("moves", filter=unaided),
            unaided_time=Min("elapsed_ms", filter=unaided),
        )
    )
    return {(variant, options): Bests(*bests) for variant, options, *bests in rows}


def _trend(player: Player) -> Trend:
    wins = list(standings.wins_against_par(player.pk).select_related("deal__daily")[:WINS_CHARTED])
    latest, before = wins[: standings.LATEST_WINS], wins[standings.LATEST_WINS :]
    return Trend(
        wins[::-1],
        standings.share_of_par(latest) if latest else None,
        standings.share_of_par(before) if len(before) >= standings.FEWEST_WINS else None,
    )
