"""What each family of games gives the solver, and running one attempt in slices."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, TypeVar

from games.engine import Position, Rules

from .lines import Line
from .search.loop import MAX_STATES, PAUSED, Tables
from .search.structs import allocate

S = TypeVar("S", bound=Tables)

# Between two looks at the clock: a few milliseconds.
SLICE = 8_000
# Tables that a longer search has touched are given back to the system.
KEPT_STATES = 500_000
# Only the last tables used are kept, of whichever family: Windows commits even the pages never touched.
_idle: dict[type, Any] = {}


class Attempt(NamedTuple):
    """One search from the start. Any attempt that runs out of moves, having dropped none, is a proof."""

    weights: tuple[int, ...]
    states: int = MAX_STATES
    width: int = MAX_STATES
    relaxed: bool = False  # played under easier rules, so that only a loss means anything


def beams(weights: tuple[int, ...], budget: int, layers: int) -> Iterator[Attempt]:
    """Two beams that share a budget: a narrow one first, in case time runs out."""
    for share in (0.06, 0.94):
        yield Attempt(weights, width=int(share * min(budget, MAX_STATES) / layers) + 1)


class Family(ABC, Generic[S]):
    struct: type[S]
    budget: int  # the default for deciding a position
    short_budget: int  # the default for shortening its line

    @abstractmethod
    def represents(self, rules: Rules) -> bool:
        """Whether the search plays exactly these rules."""

    @abstractmethod
    def load(self, search: S, position: Position) -> None:
        """Copy in a valid position."""

    @abstractmethod
    def advance(self, search: S, states: int) -> int:
        """The family's compiled `run_search`."""

    @abstractmethod
    def attempts(self, rules: Rules) -> Iterator[Attempt]:
        """The searches that decide a position, in order."""

    @abstractmethod
    def short_attempts(self, rules: Rules, budget: int) -> Iterator[Attempt]:
        """The searches that look for a shorter line."""

    def follow(self, line: Line, node: Any) -> None:
        """Add the engine's moves that lead to this node from its parent, unless `line` has its own way."""
        raise NotImplementedError

    def is_plainly_lost(self, position: Position) -> bool:
        """Whether a loss is proved without a search."""
        return False

    def count_wins(self, search: S, rules: Rules, samples: int, states: int) -> int:
        """In how many samples a search of so many states wins. Only where a game has odds."""
        raise NotImplementedError

    @contextmanager
    def tables(self) -> Iterator[S]:
        """Tables that no other search is using, in this thread or another."""
        search: S | None = _idle.pop(self.struct, None)
        if search is None:
            _idle.clear()
            search = allocate(self.struct)
        yield search
        if self.is_worth_keeping(search):
            _idle.clear()
            _idle[self.struct] = search

    def is_worth_keeping(self, search: S) -> bool:
        return not search.nodes[KEPT_STATES].parent

    def prepare(self, search: S, attempt: Attempt) -> None:
        search.weights, search.width, search.last = attempt.weights, attempt.width, 0

    def run(self, search: S, attempt: Attempt, budget: int, halted: Callable[[], bool]) -> int:
        """Make one attempt on the loaded position. Returns how it ended."""
        self.prepare(search, attempt)
        limit, outcome = min(attempt.states, budget), PAUSED
        while outcome == PAUSED and search.last < limit and not halted():
            outcome = self.advance(search, min(search.last + SLICE, limit))
        return outcome

    def line(self, search: S, position: Position, *, autoplay: bool, end: int = 0) -> Line:
        """The moves that lead to a node: by default, those of the attempt that has just won."""
        nodes, path, number = search.nodes, [], end or search.last
        while number:
            path.append(nodes[number])
            number = path[-1].parent
        line = Line(position, autoplay=autoplay)
        for node in reversed(path):
            self.follow(line, node)
        return line
