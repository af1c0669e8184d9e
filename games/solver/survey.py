"""Verdicts on many numbered deals, where the lines themselves are not wanted."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from time import thread_time

from games.engine import Position, Rules, deal

from .result import Result, Verdict
from .solving import family_for, folder_for, solve, warm_up

NO_LIMIT = 2**31


@dataclass
class Survey:
    winnable: int = 0
    moves: int = 0  # in all the winning lines
    impossible: list[int] = field(default_factory=list)
    unknown: list[int] = field(default_factory=list)

    @property
    def deals(self) -> int:
        return self.winnable + len(self.impossible) + len(self.unknown)

    @property
    def mean_moves(self) -> float | None:
        return self.moves / self.winnable if self.winnable else None

    def record(self, number: int, result: Result) -> None:
        if result.verdict is Verdict.WINNABLE:
            self.winnable += 1
            self.moves += len(result.moves)
        else:
            (self.impossible if result.verdict is Verdict.IMPOSSIBLE else self.unknown).append(number)

    def add(self, other: "Survey") -> None:
        self.winnable += other.winnable
        self.moves += other.moves
        self.impossible += other.impossible
        self.unknown += other.unknown


def deals_in_bulk(rules: Rules) -> bool:
    """Whether compiled code can deal this game, as well as search it."""
    return folder_for(rules) == "cells" and family_for(rules) is not None


_warmed_up = cache(warm_up)


def solve_within(
    position: Position, budget: int | None, seconds: float | None, *, short: bool = False
) -> Result:
    """As `solve`, but `seconds` is CPU time, apart from compiling, and lifts the default budget."""
    if seconds is None:
        return solve(position, budget=budget, short=short)
    _warmed_up(position.rules)
    end = thread_time() + seconds
    return solve(position, budget=budget or NO_LIMIT, short=short, stop=lambda: thread_time() >= end)


def survey(rules: Rules, numbers: range, budget: int | None = None, seconds: float | None = None) -> Survey:
    """The verdicts that `solve` would give. In the games with cells, few wins are replayed by the engine."""
    found = Survey()
    undecided: Iterable[int] = numbers
    if deals_in_bulk(rules):
        from .cells.deals import decide_easy_deals

        found.winnable, found.moves, found.impossible, undecided = decide_easy_deals(rules, numbers, budget)
    for number in undecided:
        found.record(number, solve_within(deal(rules, number), budget, seconds))
    found.impossible.sort()
    return found
