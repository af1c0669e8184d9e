"""A player's record, for each game and for all together."""

from dataclasses import dataclass

from .engine.catalogue import GAMES
from .models import Game, Player


@dataclass
class Record:
    """Only finished games count, in the order in which they ended."""

    name: str
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0

    @property
    def win_rate(self) -> int:
        return round(100 * self.won / self.played) if self.played else 0

    def add(self, won: bool) -> None:
        self.played += 1
        self.won += won
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)


def records_of(player: Player) -> list[Record]:
    records = {key: Record(rules.name) for key, rules in GAMES.items()}
    finished = Game.objects.of(player).exclude(status=Game.Status.PLAYING).order_by("played_at", "pk")
    for variant, status in finished.values_list("variant", "status"):
        records[variant].add(status == Game.Status.WON)
    return list(records.values())
