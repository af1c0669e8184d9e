"""Verdicts on many numbered deals, where the lines themselves are not wanted."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from games.engine import Rules, deal

from .result import Result, Verdict
from .solving import family_for, folder_for, solve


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


def survey(rules: Rules, numbers: range, budget: int | None = None) -> Survey:
    """The verdicts that `solve` would give. In the games with cells, few wins are replayed by the engine."""
    found = Survey()
    undecided: Iterable[int] = numbers
    if deals_in_bulk(rules):
        from .cells.deals import decide_easy_deals

        found.winnable, found.moves, found.impossible, undecided = decide_easy_deals(rules, numbers, budget)
    for number in undecided:
        found.record(number, solve(deal(rules, number), budget=budget))
    found.impossible.sort()
    return found
