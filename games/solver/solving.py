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

from .lines import check_win, shortened
from .result import Result, Verdict

if TYPE_CHECKING:
    from .family import Family

# Each search's folder, the game that it was written for, and the settings in which others may differ from it.
FOLDERS = {
    "cells": ("freecell", ("depths", "builds", "space", "cells", "filled")),
    "klondike": ("klondike", ("depths", "draw", "passes")),
    "pyramid": ("pyramid", ("passes",)),
    "spider": ("spider", ("depths", "suits")),
    "thieves": ("forty-thieves", ("depths",)),
    "tripeaks": ("tripeaks", ()),
}


@cache
def folder_for(rules: Rules) -> str:
    for folder, (key, settings) in FOLDERS.items():
        with suppress(TypeError):
            if GAMES[key].but(**{name: rules.setting(name) for name in settings}).play_key == rules.play_key:
                return folder
    return ""


def family_for(rules: Rules) -> Family[Any] | None:
    """The search that plays exactly these rules, if there is one. Imports Numba."""
    if not (folder := folder_for(rules)):
        return None
    family: Family[Any] = import_module(f"{__package__}.{folder}.family").FAMILY
    return family if family.represents(rules) else None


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
    family = family_for(position.rules)
    if family is None:
        return Result(Verdict.UNKNOWN)
    from .effort import Effort

    deadline = inf if seconds is None else monotonic() + seconds
    with family.tables() as search:
        effort = Effort(family, search, position, lambda: monotonic() >= deadline or bool(stop and stop()))
        verdict = effort.decide(family.budget if budget is None else budget)
        if verdict is Verdict.WINNABLE and short:
            effort.shorten(family.short_budget if budget is None else budget - effort.states)
    if verdict is not Verdict.WINNABLE:
        return Result(verdict, states=effort.states)
    moves = shortened(position, effort.best().moves)
    check_win(position, moves)
    return Result(verdict, tuple(moves), effort.states)
