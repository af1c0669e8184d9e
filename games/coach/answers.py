"""What a worker does for each kind of question, at each stage of it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from games.background import queues
from games.engine import Position
from games.engine.moves import shape
from games.formats import write_moves
from games.formats.snapshot import unpack
from games.models import Job
from games.solver import Result, Verdict, odds

from . import analyses, reviewing, searches
from .lines import continuation, copied, key_of
from .searches import Check

# A fair hint does not lead back to this many of the game's latest positions.
REMEMBERED = 300


class Unfinished(NamedTuple):
    """The question needs another look."""

    stage: Job.Stage
    fields: dict[str, Any] = {}
    is_nearly_done: bool = False  # so it goes ahead of searches that may take their whole allowance


Outcome = dict[str, Any] | Unfinished


def _look(job: Job, position: Position, check: Check) -> Result | Unfinished:
    """The search of the job's stage, or the next stage if it decides nothing and more was asked for."""
    if job.stage == Job.Stage.LONG:
        return searches.search(position, searches.LOOKS[job.effort], check)
    is_brief = job.stage == Job.Stage.BRIEF
    if job.effort and analyses.known(position, 0) and not analyses.known(position, analyses.LONGEST_LOOK):
        return Unfinished(Job.Stage.LONG)
    result = searches.search(position, searches.BRIEF if is_brief else searches.LOOKS[0], check)
    if result.verdict is Verdict.UNKNOWN and (is_brief or job.effort):
        return Unfinished(Job.Stage(job.stage + 1))
    return result


def _position(job: Job, check: Check) -> Outcome:
    position, is_brief = job.position, job.stage == Job.Stage.BRIEF
    result = _look(job, position, check)
    if isinstance(result, Unfinished):
        return result
    if result.verdict is Verdict.WINNABLE and job.kind == Job.Kind.LAMP:
        # Its line is never shown, so it is not tidied, or kept for hints.
        return searches.fields_of(position, job.effort, result)
    if result.moves and position.rules.draw:
        if is_brief:
            return Unfinished(Job.Stage.STEADY, is_nearly_done=True)
        result = searches.shorter(result, position, searches.TIDYING_WITH_A_STOCK, check)
    elif not (is_brief and queues.brief.pending_count()):
        result = searches.shorter(result, position, searches.TIDYING, check)
    if not _note_on_deal(job, result, check):
        return Unfinished(Job.Stage.STEADY)
    return copied(searches.keep(position, job.effort, result), position)


def _note_on_deal(job: Job, result: Result, check: Check) -> bool:
    """Record what a position's verdict shows of its deal. False if that needs a longer look."""
    assert job.deal
    opening, is_brief = job.deal.opening(job.position.rules), job.stage == Job.Stage.BRIEF
    known = analyses.of_deal(opening)
    if result.verdict is Verdict.UNKNOWN or (known and known.verdict != Verdict.UNKNOWN):
        return True
    if job.key != key_of(opening):
        if result.verdict is Verdict.WINNABLE or known:
            return True
        # There is no way back to offer if the deal was impossible all along.
        result = searches.search(opening, searches.BRIEF if is_brief else searches.LOOKS[0], check)
        if result.verdict is not Verdict.IMPOSSIBLE:
            return result.verdict is Verdict.WINNABLE or not is_brief
    if result.verdict is Verdict.IMPOSSIBLE or not is_brief:
        searches.keep_deal(opening, job.effort, result, check, job.deal.number)
    return True


def _odds(job: Job, _check: Check) -> Outcome:
    if job.stage == Job.Stage.BRIEF:
        return Unfinished(Job.Stage.STEADY, is_nearly_done=True)
    position, game = job.position, job.game
    searches.compile_for(position.rules)
    log = game.log.filter(ply__range=(game.ply - REMEMBERED, game.ply)) if game else ()
    earlier = [unpack(entry.snapshot, position.rules) for entry in log] + ([game.opening] if game else [])
    found = odds.choices(position, stock_seen=bool(game and game.stock_seen), avoid=set(map(shape, earlier)))
    options = [{"line": write_moves(each.moves, position), "chance": each.chance} for each in found[:2]]
    details = job.details | {"choices": options, "stock_seen": bool(game and game.stock_seen)}
    return {"line": options[0]["line"] if options else "", "details": details}


def _deal(job: Job, check: Check) -> Outcome:
    opening = job.position
    if (known := analyses.of_deal(opening)) and known.settles(job.effort):
        return {"verdict": known.verdict}
    if (found := analyses.known(opening, analyses.LONGEST_LOOK)) and found.verdict != Verdict.UNKNOWN:
        result: Result | Unfinished = Result(
            Verdict(found.verdict), tuple(continuation(found, opening) or ())
        )
    else:
        result = _look(job, opening, check)
    if isinstance(result, Unfinished):
        return result
    if result.moves and job.stage == Job.Stage.BRIEF:
        # Its par and difficulty take longer.
        return Unfinished(Job.Stage.STEADY, is_nearly_done=job.kind == Job.Kind.SOLVE)
    number = job.deal.number if job.deal else job.details.get("number")
    return {"verdict": searches.keep_deal(opening, job.effort, result, check, number).verdict}


def _in_slices(work: Callable[[Job, Check], tuple[dict[str, Any], bool]]) -> Callable[[Job, Check], Outcome]:
    def answer(job: Job, check: Check) -> Outcome:
        fields, is_done = work(job, check)
        return fields if is_done else Unfinished(Job.Stage(job.stage), fields)

    return answer


ANSWERS: dict[str, Callable[[Job, Check], Outcome]] = {
    Job.Kind.HINT: _position,
    Job.Kind.ODDS: _odds,
    Job.Kind.LAMP: _position,
    Job.Kind.REWIND: _in_slices(reviewing.turning_point),
    Job.Kind.SOLVE: _deal,
    Job.Kind.REVIEW: _in_slices(reviewing.review),
    Job.Kind.DEAL: _deal,
}
