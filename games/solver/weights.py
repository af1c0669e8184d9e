"""Helpers for each family's weights, which order a search and never decide a verdict.

Features overlap, so a weight means little on its own.
"""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any, TypeVar, cast

W = TypeVar("W", bound=tuple[int, ...])

# These choose the kind of search, and are not tuned.
SWITCHES = ("layered", "thorough", "open_talon", "foresight")


def weight_sets(kind: Callable[..., W], **rows: tuple[int, ...]) -> list[W]:
    """A set of weights from each column of a table."""
    return [kind(**dict(zip(rows, column, strict=True))) for column in zip(*rows.values(), strict=True)]


@cache
def perturbed(weights: tuple[int, ...], seed: int) -> tuple[int, ...]:
    """The weights, each changed by up to a half, so that a fresh start goes another way."""
    chance, named = Random(seed), cast(Any, weights)._asdict().items()
    return tuple(
        value if name in SWITCHES else round(value * (0.5 + chance.random())) for name, value in named
    )
