"""What the searches for Pyramid and TriPeaks share, outside compiled code."""

from collections.abc import Iterator
from itertools import repeat

from games.engine import Position, Rules

from .family import Attempt, Family
from .lines import Line
from .search.depth_first import D

# These searches have no weights. An attempt either starts afresh, or goes on from the last win.
AFRESH, ONWARDS = Attempt((0,), states=2**31), Attempt((1,), states=2**31)
KEPT_SLOTS = 1 << 21


class PatternFamily(Family[D]):
    def attempts(self, rules: Rules) -> Iterator[Attempt]:
        yield AFRESH

    def short_attempts(self, rules: Rules, budget: int) -> Iterator[Attempt]:
        return repeat(ONWARDS)

    def prepare(self, search: D, attempt: Attempt) -> None:
        search.is_begun, search.last = attempt is ONWARDS, 0

    def is_worth_keeping(self, search: D) -> bool:
        return search.slot_mask < KEPT_SLOTS

    def line(self, search: D, position: Position, *, autoplay: bool, end: int = 0) -> Line:
        line = Line(position, autoplay=autoplay)
        for depth in range(search.depth + 1):
            self.follow(line, search.nodes[depth])
        return line
