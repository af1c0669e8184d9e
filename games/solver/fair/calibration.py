"""How each game is sampled, and how a share of samples won becomes a player's chance.

A sample is searched with hindsight, but briefly, so the share errs both ways. The curves are fitted to games
played without peeking, by tests/benchmarks/solver_odds.py. Fit again after any change to the sampling.
"""

from math import exp, log
from typing import NamedTuple

from games.engine import Rules

from ..solving import folder_for


def terms(score: float, unseen: int) -> tuple[float, ...]:
    """What a curve weighs."""
    odds, unknown = log((score + 0.005) / (1.005 - score)), unseen / (unseen + 10)
    return 1 - unknown, unknown, odds * (1 - unknown), odds * unknown


class Sampling(NamedTuple):
    samples: int
    states: int  # for each
    bonus: float  # for turning a card up, as a share of the samples
    curve: tuple[float, ...] = (0, 0, 1, 1)  # the share as it is, where that is near enough

    def chance(self, score: float, unseen: int) -> float:
        return 1 / (1 + exp(-sum(a * b for a, b in zip(self.curve, terms(score, unseen), strict=True))))


# By family, cards drawn and passes.
SAMPLING: dict[tuple[str, int, int | None], Sampling] = {
    ("klondike", 1, None): Sampling(200, 70, 0.02),
    ("klondike", 3, None): Sampling(250, 70, 0.02),
    ("klondike", 1, 3): Sampling(150, 100, 0.02, (-1.71, 1.58, 1.36, 0.64)),
    ("klondike", 3, 3): Sampling(150, 100, 0.02, (-0.84, 1.31, 0.79, 0.88)),
    ("klondike", 1, 1): Sampling(150, 100, 0.02, (0.59, -0.12, 1.45, 1.07)),
    ("klondike", 3, 1): Sampling(150, 100, 0.02, (2.58, -0.55, 0.98, 1.25)),
    ("pyramid", 1, 3): Sampling(100, 300, 0, (2.57, 3.47, 1.62, 1.03)),
    ("tripeaks", 1, 1): Sampling(300, 40, 0.005),
}


def is_sampled(rules: Rules) -> bool:
    return bool(rules.draw) and (folder_for(rules), rules.draw, rules.setting("passes")) in SAMPLING


def sampling_for(rules: Rules) -> Sampling:
    return SAMPLING[folder_for(rules), rules.draw, rules.setting("passes")]
