"""Running the solver. Only a worker's processes call these."""

from collections.abc import Callable
from functools import cache
from time import thread_time
from typing import Any, NamedTuple

from games.engine import Position, Rules
from games.formats import write_moves
from games.models import Analysis, Rating
from games.models.coach import Finding
from games.solver import Result, Verdict, solve, warm_up

from . import difficulty, findings
from .lines import described

# Called every few milliseconds. It may do more urgent work before it returns, or raise to end the search.
Pause = Callable[[], None]


class Allowance(NamedTuple):
    seconds: float  # of the processor, so that a busy machine gives the same verdicts
    states: int | None = None  # None for the solver's own choice


LOOKS = (Allowance(0.8), Allowance(8, 10_000_000), Allowance(30, 40_000_000))  # by effort
# Turning a stock pads a line, and takes longer to trim.
TIDYING, TIDYING_WITH_A_STOCK = Allowance(0.025), Allowance(0.2)
FINDING_PAR = Allowance(3)


@cache
def compile_for(rules: Rules) -> None:
    warm_up(rules)


def analyse(position: Position, effort: int, pause: Pause, *, tidy: bool = False) -> Finding:
    """With `tidy`, a moment more is spent on a shorter line."""
    if finding := findings.known(position, effort):
        return finding
    result = search(position, LOOKS[effort], pause)
    if tidy:
        result = _shorter(result, position, TIDYING_WITH_A_STOCK if position.rules.draw else TIDYING, pause)
    return findings.keep(Analysis, _fields(position, effort, result))


def rate(opening: Position, effort: int, pause: Pause) -> Rating:
    rating = findings.rating_of(opening)
    if rating and rating.settles(effort):
        return rating
    return keep_rating(opening, effort, search(opening, LOOKS[effort], pause), pause)


def keep_rating(opening: Position, effort: int, result: Result, pause: Pause) -> Rating:
    fields = _fields(opening, effort, _shorter(result, opening, FINDING_PAR, pause))
    if result.verdict is Verdict.WINNABLE:
        fields["difficulty"] = difficulty.band(opening.rules, difficulty.ease(opening, pause))
    return findings.keep(Rating, fields)


def search(position: Position, allowance: Allowance, pause: Pause, *, short: bool = False) -> Result:
    compile_for(position.rules)
    deadline = thread_time() + allowance.seconds

    def is_spent() -> bool:
        nonlocal deadline
        if (paused_at := thread_time()) >= deadline:
            return True
        pause()
        deadline += thread_time() - paused_at
        return False

    return solve(position, budget=allowance.states, short=short, stop=is_spent)


def _shorter(result: Result, position: Position, allowance: Allowance, pause: Pause) -> Result:
    if not result.moves:
        return result
    other = search(position, allowance, pause, short=True)
    return other if 0 < len(other.moves) <= len(result.moves) else result


def _fields(position: Position, effort: int, result: Result) -> dict[str, Any]:
    line = write_moves(result.moves, position)
    return described(position) | {"effort": effort, "verdict": result.verdict.value, "line": line}
