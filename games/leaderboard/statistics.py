"""A player's record. Unranked games are left out."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Min, Q
from django.utils import timezone

from games.engine.catalogue import GAMES
from games.models import Game, Player, Win

DAYS_CHARTED = 30


@dataclass
class Record:
    """A game is played from its first move, but counts towards the rate and the streaks when it ends."""

    name: str = ""
    played: int = 0
    won: int = 0
    lost: int = 0
    streak: int = 0
    best_streak: int = 0
    fewest_moves: int | None = None
    best_time: int | None = None

    @property
    def finished(self) -> int:
        return self.won + self.lost

    @property
    def win_rate(self) -> int | None:
        """In per cent, which is 0 or 100 only if it is exactly so."""
        if not self.finished:
            return None
        rate = round(100 * self.won / self.finished)
        return min(max(rate, 1), 99) if self.won and self.lost else rate

    def add(self, status: str) -> None:
        """Games must come in the order in which they ended."""
        self.played += 1
        if status == Game.Status.WON:
            self.won += 1
            self.streak += 1
            self.best_streak = max(self.best_streak, self.streak)
        elif status == Game.Status.GIVEN_UP:
            self.lost += 1
            self.streak = 0


class Statistics(NamedTuple):
    total: Record
    games: dict[str, Record]
    days: dict[date, Record]  # the latest days, by when each game was last played


def of(player: Player) -> Statistics:
    today = timezone.now().date()
    total = Record()
    games = {key: Record(rules.name) for key, rules in GAMES.items()}
    days = {today - timedelta(days=ago): Record() for ago in reversed(range(DAYS_CHARTED))}
    counted = Game.objects.of(player).ranked().order_by("played_at", "pk")
    for variant, status, played_at in counted.values_list("variant", "status", "played_at").iterator():
        for record in filter(None, (total, games[variant], days.get(played_at.date()))):
            record.add(status)
    unaided = Win.objects.filter(player=player, assisted=False).values_list("deal__variant")
    bests = unaided.annotate(fewest=Min("moves"), fastest=Min("elapsed_ms", filter=Q(timed=True)))
    for variant, moves, time in bests:
        games[variant].fewest_moves, games[variant].best_time = moves, time
    return Statistics(total, games, days)
