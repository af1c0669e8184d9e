"""Looking up any move of a game in its log, at a cost that does not grow with the game."""

from games.engine.position import Step
from games.formats.notation import walk
from games.formats.snapshot import unpack
from games.models import Game


def step_at(game: Game, number: int) -> Step:
    """The game's move of this number, from 1 to `game.moves`. Automatic moves count."""
    # Each entry holds at least one move, so the search starts no further back than the automatic ones.
    earliest = number - (game.moves - game.ply)
    entry = game.log.filter(ply__range=(earliest, number), moves__gte=number)[0]
    if entry.ply == 1:
        made, position = 0, game.opening
    else:
        made, snapshot = game.log.values_list("moves", "snapshot").get(ply=entry.ply - 1)
        position = unpack(snapshot, game.rules)
    return walk(entry.text, position)[number - made - 1]
