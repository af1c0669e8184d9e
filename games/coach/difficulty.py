"""How hard a person finds a deal: how far simple play gets, against other winnable deals of its rules."""

from collections.abc import Callable
from random import Random

from games.engine import Position, Rules
from games.engine.catalogue import options_key
from games.models import Rating

from .simple_play import play_out

GAMES_PLAYED = 16
# The ease at which medium begins, and at which easy begins: the thirds of a sample of winnable deals.
# `python -m tests.benchmarks.difficulty --calibrate` prints this table.
THIRDS = {
    ("freecell", ""): (10.0, 30.0),
}


def ease(opening: Position, pause: Callable[[], None] = lambda: None, seed: int = 0) -> float:
    """The percentage of the cards that simple play gets home, on average. A win is 100."""
    random, home = Random(seed), 0
    for _ in range(GAMES_PLAYED):
        pause()
        home += sum(play_out(opening, random).foundations)
    return 100 * home / (GAMES_PLAYED * 52 * opening.rules.decks)


def band(rules: Rules, ease: float) -> str:
    """A game that is not in the table is measured as FreeCell is."""
    medium, easy = THIRDS.get((rules.key, options_key(rules)), THIRDS["freecell", ""])
    bands = Rating.Difficulty
    return (bands.EASY if ease >= easy else bands.MEDIUM if ease >= medium else bands.HARD).value
