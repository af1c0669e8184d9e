"""The attempts made on one position."""

from collections.abc import Callable
from typing import Generic

from games.engine import IllegalMove, Position

from .family import Attempt, Family, S
from .lines import Line
from .result import Verdict
from .search.loop import EXHAUSTED, WON


class Effort(Generic[S]):
    def __init__(self, family: Family[S], search: S, position: Position, halt: Callable[[], bool]) -> None:
        self.family, self.search, self.position, self._halt = family, search, position, halt
        self.states = 0
        self._wins: list[Line] = []
        self._is_halted = False
        family.load(search, position)

    def decide(self, budget: int) -> Verdict:
        if self.family.is_plainly_lost(self.position):
            return Verdict.IMPOSSIBLE
        for attempt in self.family.attempts(self.position.rules):
            if self.states >= budget or self._is_halted:
                break
            if self._run(attempt, budget) == EXHAUSTED:
                return Verdict.IMPOSSIBLE
            if self._wins:
                return Verdict.WINNABLE
        return Verdict.UNKNOWN

    def shorten(self, budget: int) -> None:
        limit = self.states + budget
        for attempt in self.family.short_attempts(self.position.rules, budget):
            if self._run(attempt, limit) == EXHAUSTED or self.states >= limit or self._is_halted:
                break

    def best(self) -> Line:
        return min(self._wins, key=lambda line: (not line.autoplay, line.by_hand, len(line.moves)))

    def _halted(self) -> bool:
        self._is_halted = self._is_halted or self._halt()
        return self._is_halted

    def _run(self, attempt: Attempt, limit: int) -> int:
        outcome = self.family.run(self.search, attempt, limit - self.states, self._halted)
        self.states += self.search.last
        if outcome == WON and not attempt.relaxed:
            try:
                self._wins.append(self.family.line(self.search, self.position, autoplay=True))
            except IllegalMove:
                # Autoplay took a card that this line still uses.
                self._wins.append(self.family.line(self.search, self.position, autoplay=False))
        return outcome
