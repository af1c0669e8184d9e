"""A player's figures. Unranked games are left out, and wins with help are kept apart."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import Avg, Count, Min, Q
from django.utils import timezone

from games.engine import Rules
from games.engine.catalogue import GAMES, options_label, rules_from_key
from games.models import Game, Player, Standing, Win

from . import standings, streaks
from .weeks import ALL_TIME

DAYS_CHARTED = 30
# Two spans of the ranking against par, so that the latest can be compared with the one before.
WINS_CHARTED = 2 * standings.LATEST_WINS


@dataclass
class Record:
    """A game is played from its first move, but counts towards the rate only when it ends."""

    played: int = 0
    won: int = 0  # without help
    assisted: int = 0
    lost: int = 0

    @property
    def all_wins(self) -> int:
        return self.won + self.assisted

    @property
    def finished(self) -> int:
        return self.all_wins + self.lost

    @property
    def win_rate(self) -> int | None:
        """Wins without help in 100 finished games. It is 0 or 100 only if it is exactly so."""
        if not self.finished:
            return None
        rate = round(100 * self.won / self.finished)
        return min(max(rate, 1), 99) if 0 < self.won < self.finished else rate

    def add(self, status: str, assisted: bool | None, games: int = 1) -> None:
        self.played += games
        if status == Game.Status.GIVEN_UP:
            self.lost += games
        elif status == Game.Status.WON and assisted:
            self.assisted += games
        elif status == Game.Status.WON:
            self.won += games


class Bests(NamedTuple):
    """Of the wins without help under one choice of options. A time that takes no rank is left out."""

    options: str
    label: str
    wins: int
    fewest_moves: int
    average_moves: int
    best_time: int | None
    average_time: int | None


@dataclass
class GameFigures:
    rules: Rules
    streak: streaks.Streak
    record: Record = field(default_factory=Record)
    bests: list[Bests] = field(default_factory=list)


class Trend(NamedTuple):
    wins: list[Win]  # the oldest first
    latest: int | None  # moves for each 1,000 of par
    before: int | None  # the same over the wins before those, if there are enough


class Statistics(NamedTuple):
    total: Record
    games: dict[str, GameFigures]  # only those played, the most played first
    days: dict[date, Record]  # the latest days, by when each game was last played
    trend: Trend
    puzzle_rating: int | None

    @property
    def longest_streak(self) -> GameFigures | None:
        """The game with the longest streak now running."""
        running = [figures for figures in self.games.values() if figures.streak.current]
        return max(running, key=lambda figures: figures.streak.current, default=None)


def of(player: Player) -> Statistics:
    """The player must be stored."""
    total, games = Record(), dict[str, GameFigures]()
    played = Game.objects.of(player).ranked()
    counts = played.values_list("variant", "status", "win__assisted").annotate(Count("pk"))
    for variant, status, assisted, count in counts:
        if variant not in games:
            games[variant] = GameFigures(GAMES[variant], streaks.of(player, variant))
        for record in (total, games[variant].record):
            record.add(status, assisted, count)
    for row in _bests(player):
        if row["variant"] in games:
            games[row["variant"]].bests.append(_as_bests(row))

    today = timezone.now().date()
    days = {today - timedelta(days=ago): Record() for ago in reversed(range(DAYS_CHARTED))}
    recent = played.filter(played_at__gte=timezone.now() - timedelta(days=DAYS_CHARTED))
    for played_at, status, assisted in recent.values_list("played_at", "status", "win__assisted"):
        if played_at.date() in days:
            days[played_at.date()].add(status, assisted)

    rated = Standing.objects.filter(player=player, measure=Standing.Measure.PUZZLES, week=ALL_TIME)
    by_play = dict(sorted(games.items(), key=lambda pair: (-pair[1].record.played, pair[0])))
    return Statistics(total, by_play, days, _trend(player), rated.values_list("value", flat=True).first())


def _bests(player: Player) -> Any:
    unaided = Win.objects.filter(player=player, assisted=False).values("variant", "options")
    return unaided.order_by("options").annotate(
        wins=Count("pk"),
        fewest=Min("moves"),
        mean_moves=Avg("moves"),
        fastest=Min("elapsed_ms", filter=Q(timed=True)),
        mean_time=Avg("elapsed_ms", filter=Q(timed=True)),
    )


def _as_bests(row: dict[str, Any]) -> Bests:
    return Bests(
        options=row["options"],
        label=options_label(rules_from_key(row["variant"], row["options"])),
        wins=row["wins"],
        fewest_moves=row["fewest"],
        average_moves=round(row["mean_moves"]),
        best_time=row["fastest"],
        average_time=row["mean_time"] and round(row["mean_time"]),
    )


def _trend(player: Player) -> Trend:
    wins = list(standings.wins_against_par(player.pk).select_related("deal")[:WINS_CHARTED])
    latest, before = wins[: standings.LATEST_WINS], wins[standings.LATEST_WINS :]
    return Trend(
        wins[::-1],
        standings.share_of_par(latest) if latest else None,
        standings.share_of_par(before) if len(before) >= standings.FEWEST_WINS else None,
    )
