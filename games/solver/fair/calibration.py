"""How each game is sampled, and how the score of its samples becomes a player's chance.

A sample is searched with hindsight, but briefly, so a score errs both ways. Each game's curve is fitted to
games played without peeking, by tests/benchmarks/figures.py. Fit again after any change to the sampling.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log
from typing import NamedTuple

from games.engine import Rules
from games.engine.figures import measured

from ..solving import folder_for


class Sampling(NamedTuple):
    samples: int  # in a batch
    states: int  # for each
    batches: int = 8  # the most that two moves are compared on
    spread: float = 0.5  # of the difference between two moves on one sample, with a margin
    bonus: float = 0  # for turning a card up
    is_own: bool = True  # the game's own search takes the samples


@lru_cache(maxsize=256)
def sampling_for(rules: Rules) -> Sampling:
    match folder_for(rules):
        case "klondike" if rules.setting("passes") is None:
            # Drawing singly, most moves are as good as each other, and no number of samples parts them.
            return Sampling(64, 70, batches=8 if rules.draw > 1 else 3, bonus=0.02)
        case "klondike":
            return Sampling(40, 100, batches=5, bonus=0.02)
        case "pyramid":
            return Sampling(33, 300, batches=4)
        case "tripeaks":
            return Sampling(100, 40, batches=4, bonus=0.005)
    if not rules.tableau.is_target():
        return Sampling(24, 60, batches=6, spread=0.3, is_own=False)
    return Sampling(12, 200 * rules.decks, batches=4, spread=0.3, is_own=False)


def curve_for(rules: Rules) -> Sequence[float]:
    """Empty where a game's chances have not been shown to be true."""
    curve: Sequence[float] = measured(rules, "calibration").get("curve", ())
    return curve


def terms(score: float, unknowns: int) -> tuple[float, ...]:
    """What a curve weighs."""
    odds, unknown = log((score + 0.005) / (1.005 - score)), unknowns / (unknowns + 10)
    return 1 - unknown, unknown, odds * (1 - unknown), odds * unknown


def chance(rules: Rules, score: float, unknowns: int) -> float:
    return 1 / (1 + exp(-sum(a * b for a, b in zip(curve_for(rules), terms(score, unknowns), strict=True))))
