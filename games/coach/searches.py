"""Running the solver, which only a worker does, and keeping what it finds for all who reach the position."""

from functools import cache
from time import thread_time
from typing import Any, NamedTuple, TypeVar

from games.background import presence, queues
from games.engine import Position, Rules
from games.formats import write_moves
from games.models import Analysis, DealAnalysis, Job
from games.models.coach import Searched
from games.solver import Result, Verdict, solve, warm_up

from . import difficulty, jobs
from .lines import described, key_of

S = TypeVar("S", bound=Searched)


class Allowance(NamedTuple):
    seconds: float  # of the processor, so that a busy machine gives the same verdicts
    states: int | None = None  # None for the solver's own choice


BRIEF = Allowance(0.02)
EFFORTS = (Allowance(0.8), Allowance(8, 10_000_000), Allowance(30, 40_000_000))
MOST_EFFORT = len(EFFORTS) - 1
FINDING_PAR = Allowance(1)


def of_deal(opening: Position) -> DealAnalysis | None:
    return DealAnalysis.objects.filter(key=key_of(opening)).first()


def known(position: Position, effort: int = 0) -> Searched | None:
    """A result that makes a search of this effort needless."""
    key = key_of(position)
    found = (each for model in (DealAnalysis, Analysis) for each in model.objects.filter(key=key))
    return next((each for each in found if each.settles(effort)), None)


@cache
def compile_for(rules: Rules) -> None:
    warm_up(rules)
    presence.note_compiled(rules.key)


def search(position: Position, allowance: Allowance, *, short: bool = False) -> Result:
    compile_for(position.rules)
    deadline = thread_time() + allowance.seconds

    def is_spent() -> bool:
        jobs.check()
        return thread_time() >= deadline

    return solve(position, budget=allowance.states, short=short, stop=is_spent)


def decide(job: Job) -> Result:
    """Search a job's position for as long as suits its queue. Raises Later if it deserves longer."""
    position, effort = job.position, job.question.get("effort", 0)
    if job.queue == queues.long.name:
        return search(position, EFFORTS[effort])
    if effort and (tried := known(position)) and tried.verdict == Verdict.UNKNOWN:
        raise jobs.Later(queues.long)
    result = search(position, BRIEF if job.is_brief else EFFORTS[0])
    if result.verdict is Verdict.UNKNOWN and (job.is_brief or effort):
        raise jobs.Later(queues.steady if job.is_brief else queues.long)
    return result


def shorter(result: Result, position: Position, allowance: Allowance) -> Result:
    other = search(position, allowance, short=True) if result.moves else result
    return other if 0 < len(other.moves) <= len(result.moves) else result


def analyse(position: Position) -> Searched:
    """What is known of a position, after a first search if need be."""
    return known(position) or keep(position, 0, search(position, EFFORTS[0]))


def analyse_deal(opening: Position) -> DealAnalysis:
    return of_deal(opening) or keep_deal(opening, 0, search(opening, EFFORTS[0]))


def keep(position: Position, effort: int, result: Result) -> Analysis:
    return _store(Analysis, position, effort, result)


def keep_deal(
    opening: Position, effort: int, result: Result, number: int | None = None, *, rated: bool = True
) -> DealAnalysis:
    """Store a deal's verdict, with its par and difficulty. An impossible deal's number is kept, for maps."""
    more: dict[str, Any] = {"number": number} if result.verdict is Verdict.IMPOSSIBLE else {}
    if result.verdict is Verdict.WINNABLE and rated:
        more["difficulty"] = difficulty.of_deal(opening)
    return _store(DealAnalysis, opening, effort, shorter(result, opening, FINDING_PAR), **more)


def _store(model: type[S], position: Position, effort: int, result: Result, **more: Any) -> S:
    """The first decision stands, so that everyone is shown one line and one par."""
    rows, line = model._default_manager, write_moves(result.moves, position)
    fields = described(position) | {"effort": effort, "verdict": result.verdict.value, "line": line} | more
    found, is_new = rows.get_or_create(fields, key=fields["key"])
    if not is_new and rows.filter(pk=found.pk, verdict=Verdict.UNKNOWN).update(**fields):
        found.refresh_from_db()
    return found
