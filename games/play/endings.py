"""The one place where the start and the end of a game are announced."""

from typing import Any

from django.dispatch import Signal, receiver

from games import leaderboard
from games.models import Game

# Sent once for each game, with `game`, inside the transaction that ends it: if a receiver raises, the game
# has not ended. Receivers run in the order in which they were connected, so the win is already listed.
game_ended = Signal()
# Sent in the same way, when a game is first stored.
game_begun = Signal()


@receiver(game_ended)
def _record(game: Game, **_: Any) -> None:
    leaderboard.record_ending(game)
