"""What comes of each legal move of this position? For the analysis board."""

from typing import Any

from django.db.models import QuerySet

from games.background import queues
from games.deals.policy import Access, Help
from games.engine import Move, Position
from games.engine.moves import apply, every_move
from games.engine.text import move_text
from games.formats import write_moves
from games.models import Job
from games.solver import Verdict, odds

from . import jobs, searches
from .lines import continuation, key_of

# Every move gets the first of these before any gets the next. The last is for those who ask to look longer.
ROUNDS = (searches.Allowance(0.03), *searches.EFFORTS[:2])


def ask(access: Access, position: Position, known: dict[str, Any], **question: Any) -> None:
    """In place of the player's last question: `is_fair`, `stock_seen` and `rounds`. Raises Unavailable."""
    if access.has(Help.SOLVER):
        Job.objects.open().filter(kind="analysis", player=access.player).delete()
        jobs.require_room()
        jobs.submit("analysis", position, access, question=question, answer={"moves": {}} | known)


def work(job: Job) -> None:
    """One search at a time, so that the page fills in and other questions get their turn."""
    position, found, question = job.position, job.answer["moves"], job.question
    outcomes: dict[str, list[Move]] = {}
    for move in every_move(position):
        outcomes.setdefault(key_of(apply(position, move)), []).append(move)
    unsettled = [
        (facts.get("rounds", 0), moves)
        for moves in outcomes.values()
        if (facts := found.get(move_text(moves[0], position), {})).get("verdict", "unknown") == "unknown"
    ]
    rounds, moves = min(unsettled, key=lambda each: each[0], default=(len(ROUNDS), []))
    if rounds >= question["rounds"]:
        return
    queue = queues.long if rounds > 1 else queues.steady
    if job.queue == queue.name or not (found or question["is_fair"]):
        facts = _judged(job, moves[0], rounds) | {"rounds": rounds + 1}
        found |= {move_text(move, position): facts for move in moves}
    raise jobs.Later(queue, None if rounds else jobs.NEARLY_DONE)


def _judged(job: Job, move: Move, rounds: int) -> dict[str, Any]:
    position, after = job.position, apply(job.position, move)
    if job.question["is_fair"]:
        searches.compile_for(position.rules)
        return {"chance": odds.chance_after(position, [move], stock_seen=job.question["stock_seen"])}
    found, lines = searches.known(after, rounds - 1), [continuation(job, after)]
    if not found or found.verdict == Verdict.WINNABLE:
        # Even where a win is known, for it may be a long one.
        result = searches.search(after, ROUNDS[rounds], short=not rounds)
        if rounds or result.verdict is not Verdict.UNKNOWN:
            found = searches.keep(after, max(rounds - 1, 0), result)
        lines += [list(result.moves) or None, continuation(found, after) if found else None]
    if not (wins := [line for line in lines if line is not None]):
        return {"verdict": found.verdict if found else Verdict.UNKNOWN}
    line = [move, *min(wins, key=len)]
    if len(line) < len(job.line.split() or [*line, move]):
        job.answer["line"] = write_moves(line, position)
    return {"verdict": Verdict.WINNABLE, "length": len(line)}


def tell(access: Access) -> QuerySet[Job]:
    """Each has `moves`, with the facts of each so far, and the shortest winning `line`."""
    return jobs.own("analysis", access) if access.has(Help.SOLVER) else Job.objects.none()
