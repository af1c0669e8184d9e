"""How hard a person finds a deal: how far simple play gets, against other winnable deals of its rules."""

from random import Random
from statistics import fmean

from games.engine import Position, Rules
from games.engine.catalogue import options_key
from games.models import DealAnalysis

from .simple_play import play_out

GAMES_PLAYED = 16
# The ease at which medium begins, and at which easy begins: the thirds of a sample of winnable deals.
# `python -m tests.benchmarks.difficulty --calibrate` prints this table.
THIRDS = {
    ("freecell", "cells=0"): (8.1, 12.2),
    ("freecell", "cells=1"): (5.5, 9.7),
    ("freecell", "cells=2"): (5.0, 11.3),
    ("freecell", "cells=3"): (7.3, 15.2),
    ("freecell", ""): (14.3, 32.4),
    ("klondike", ""): (35.9, 66.0),
    ("klondike", "passes=1"): (15.4, 27.5),
    ("klondike", "passes=3"): (28.9, 66.9),
    ("klondike", "draw=3"): (10.0, 24.7),
    ("klondike", "draw=3&passes=1"): (11.1, 18.3),
    ("klondike", "draw=3&passes=3"): (9.6, 19.4),
    ("spider", ""): (66.7, 74.3),
    ("spider", "suits=2"): (38.8, 47.6),
    ("spider", "suits=4"): (21.2, 25.7),
    ("pyramid", ""): (82.9, 94.4),
    ("tripeaks", ""): (92.2, 97.2),
    ("bakers-game", ""): (7.7, 13.5),
    ("bakers-game", "kings-only=1"): (7.9, 14.4),
    ("eight-off", ""): (22.4, 94.9),
    ("eight-off", "kings-only=1"): (19.4, 74.1),
    ("forty-thieves", ""): (26.8, 41.7),
}


def ease(opening: Position, seed: int = 0) -> float:
    """How far simple play gets on average, in per cent of a win."""
    random = Random(seed)
    return 100 * fmean(play_out(opening, random).progress for _ in range(GAMES_PLAYED))


def has_bands(rules: Rules) -> bool:
    return (rules.key, options_key(rules)) in THIRDS


def band(rules: Rules, ease: float) -> str:
    """Empty for a game that has not been measured."""
    if not has_bands(rules):
        return ""
    medium, easy = THIRDS[rules.key, options_key(rules)]
    bands = DealAnalysis.Difficulty
    return (bands.EASY if ease >= easy else bands.MEDIUM if ease >= medium else bands.HARD).value
