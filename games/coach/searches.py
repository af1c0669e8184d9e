"""Running the solver. Only a worker's processes call these."""

from collections.abc import Callable
from functools import cache
from time import thread_time
from typing import Any, NamedTuple

from games.background import presence
from games.engine import Position, Rules
from games.formats import write_moves
from games.models import Analysis, DealAnalysis
from games.models.coach import Searched
from games.solver import Result, Verdict, solve, warm_up

from . import analyses, difficulty
from .lines import described

# Called every few milliseconds. It raises to end a search that is no longer wanted.
Check = Callable[[], None]


class Allowance(NamedTuple):
    seconds: float  # of the processor, so that a busy machine gives the same verdicts
    states: int | None = None  # None for the solver's own choice


BRIEF = Allowance(0.02)
LOOKS = (Allowance(0.8), Allowance(8, 10_000_000), Allowance(30, 40_000_000))  # by effort
# Turning a stock pads a line, and takes longer to trim.
TIDYING, TIDYING_WITH_A_STOCK = Allowance(0.02), Allowance(0.2)
FINDING_PAR = Allowance(1)


def always_wanted() -> None:
    pass


@cache
def compile_for(rules: Rules) -> None:
    warm_up(rules)
    presence.note_compiled(rules.key)


def search(
    position: Position, allowance: Allowance, check: Check = always_wanted, *, short: bool = False
) -> Result:
    compile_for(position.rules)
    deadline = thread_time() + allowance.seconds

    def is_spent() -> bool:
        check()
        return thread_time() >= deadline

    return solve(position, budget=allowance.states, short=short, stop=is_spent)


def shorter(result: Result, position: Position, allowance: Allowance, check: Check = always_wanted) -> Result:
    if not result.moves:
        return result
    other = search(position, allowance, check, short=True)
    return other if 0 < len(other.moves) <= len(result.moves) else result


def analyse(position: Position, check: Check) -> Searched:
    """What is known of a position, after a first look if need be."""
    return analyses.known(position, 0) or keep(position, 0, search(position, LOOKS[0], check))


def keep(position: Position, effort: int, result: Result) -> Analysis:
    return analyses.keep(Analysis, fields_of(position, effort, result))


def analyse_deal(opening: Position, check: Check = always_wanted) -> DealAnalysis:
    return analyses.of_deal(opening) or keep_deal(opening, 0, search(opening, LOOKS[0], check), check)


def keep_deal(
    opening: Position, effort: int, result: Result, check: Check = always_wanted, number: int | None = None
) -> DealAnalysis:
    """Store a deal's verdict, with its par and difficulty. An impossible deal's number is kept, for maps."""
    fields = fields_of(opening, effort, shorter(result, opening, FINDING_PAR, check))
    if result.verdict is Verdict.WINNABLE and difficulty.has_bands(opening.rules):
        fields["difficulty"] = difficulty.band(opening.rules, difficulty.ease(opening))
    if result.verdict is Verdict.IMPOSSIBLE:
        fields["number"] = number
    return analyses.keep(DealAnalysis, fields)


def fields_of(position: Position, effort: int, result: Result) -> dict[str, Any]:
    line = write_moves(result.moves, position)
    return described(position) | {"effort": effort, "verdict": result.verdict.value, "line": line}
