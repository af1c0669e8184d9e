"""Solving one position: choosing the family, spending the budget, and checking the line."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any

from games.engine import Position, Rules, deal
from games.engine.catalogue import GAMES
from games.engine.validation import validate

from . import plain
from .lines import check_win, shortened
from .result import Result, Verdict

if TYPE_CHECKING:
    from .family import Family
    from .general.family import General

# The searches that beat the general one twice over:
# each one's folder, the game that it was written for, and the settings in which others may differ from it.
FOLDERS = {
    "cells": ("freecell", ("depths", "builds", "space", "cells", "filled")),
    "klondike": ("klondike", ("depths", "draw", "passes")),
    "pyramid": ("pyramid", ("passes",)),
    "tripeaks": ("tripeaks", ()),
}


@cache
def folder_for(rules: Rules) -> str:
    for folder, (key, settings) in FOLDERS.items():
        with suppress(TypeError):
            if GAMES[key].but(**{name: rules.setting(name) for name in settings}).play_key == rules.play_key:
                return folder
    return ""


def general_for(rules: Rules) -> General | None:
    """The general search, if it can play these rules. Imports Numba."""
    from .general.family import FAMILY

    return FAMILY if FAMILY.represents(rules) else None


def family_for(rules: Rules) -> Family[Any] | None:
    """The best compiled search that plays exactly these rules, if there is one. Imports Numba."""
    if folder := folder_for(rules):
        family: Family[Any] = import_module(f"{__package__}.{folder}.family").FAMILY
        if family.represents(rules):
            return family
    return general_for(rules)


def warm_up(rules: Rules | None = None) -> None:
    """Compile, or load from disk, the search for these rules; by default every search, cell games first."""
    for each in [rules] if rules else GAMES.values():
        solve(deal(each, 1), budget=1)


def solve(
    position: Position,
    *,
    budget: int | None = None,
    seconds: float | None = None,
    short: bool = False,
    stop: Callable[[], object] | None = None,
) -> Result:
    """Decide a position, seeing its face-down cards. Raises InvalidPosition.

    The search ends after `budget` states (by default, a number that suits the game), after `seconds`, or once
    `stop()` is true, which is asked every few milliseconds. With `short`, what is left of the budget after
    the first win goes on finding a shorter one.
    """
    validate(position)
    if position.is_won:
        return Result(Verdict.WINNABLE)
    deadline = inf if seconds is None else monotonic() + seconds

    def halted() -> bool:
        return monotonic() >= deadline or bool(stop and stop())

    if family := family_for(position.rules):
        result = search_with(family, position, budget, halted, short=short)
    else:
        result = plain.search(position, plain.BUDGET if budget is None else budget, halted)
    if result.verdict is not Verdict.WINNABLE:
        return result
    moves = shortened(position, result.moves)
    check_win(position, moves)
    return Result(result.verdict, tuple(moves), result.states)


def search_with(
    family: Family[Any],
    position: Position,
    budget: int | None,
    halted: Callable[[], bool],
    *,
    short: bool = False,
) -> Result:
    """What one compiled search makes of a valid position. Its line is not yet tidied."""
    from .effort import Effort

    with family.tables() as search:
        effort = Effort(family, search, position, halted)
        verdict = effort.decide(family.budget if budget is None else budget)
        if verdict is Verdict.WINNABLE and short:
            effort.shorten(family.short_budget if budget is None else budget - effort.states)
    return Result(verdict, tuple(effort.best().moves) if verdict is Verdict.WINNABLE else (), effort.states)
