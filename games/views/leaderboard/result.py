"""The leaderboard's part of the panel that ends a game."""

from typing import Any

from games.leaderboard import results
from games.models import Game


def result_context(game: Game) -> dict[str, Any]:
    """For leaderboard/_result.html. Its one key is `result`, so it can be merged into another context."""
    return {"result": results.of(game)}
