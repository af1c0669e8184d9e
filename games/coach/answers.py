"""What a worker does for each kind of job. Each function returns the fields that answer it."""

from collections.abc import Callable
from typing import Any

from games.engine import Position
from games.formats import write_moves
from games.formats.snapshot import pack, unpack
from games.models import Game, Job
from games.models.coach import Finding
from games.solver import Verdict

from . import searches
from .lines import continuation
from .searches import Pause

# Halving needs 14 for the longest game; the rest allow for positions that stay undecided.
MOST_SEARCHES = 20


def copied(finding: Finding, position: Position) -> dict[str, Any]:
    """A shared finding, as the answer for a position of the same shape."""
    line = write_moves(continuation(finding, position) or [], position)
    return {"snapshot": pack(position), "verdict": finding.verdict, "effort": finding.effort, "line": line}


def _position(job: Job, pause: Pause) -> dict[str, Any]:
    position = job.position
    return copied(searches.analyse(position, job.effort, pause, tidy=True), position)


def _rating(job: Job, pause: Pause) -> dict[str, Any]:
    return {"verdict": searches.rate(job.position, job.effort, pause).verdict}


def _review(job: Job, pause: Pause) -> dict[str, Any]:
    assert job.game
    searches.rate(job.game.opening, 0, pause)
    return {} if job.game.status == Game.Status.WON else _turning_point(job, pause)


def _turning_point(job: Job, pause: Pause) -> dict[str, Any]:
    """All before a winnable position is winnable, and all after a lost one is lost, so the log is halved."""
    assert job.game
    opening = job.game.opening
    log = [pack(opening), *job.game.log.filter(ply__lte=job.game.ply).values_list("snapshot", flat=True)]
    answer: dict[str, Any] = {}
    untried = list(range(len(log)))
    for searched in range(MOST_SEARCHES):
        if not untried:
            break
        # The two ends come first: either may settle the whole game.
        ply = untried.pop(searched - 1 if searched < 2 else len(untried) // 2)
        position = unpack(log[ply], opening.rules)
        finding = searches.analyse(position, 0, pause)
        if finding.verdict == Verdict.WINNABLE:
            answer |= copied(finding, position) | {"last_winnable": ply}
            untried = [later for later in untried if later > ply]
        elif finding.verdict == Verdict.IMPOSSIBLE:
            answer["first_lost"] = ply
            untried = [earlier for earlier in untried if earlier < ply]
    return answer


ANSWERS: dict[str, Callable[[Job, Pause], dict[str, Any]]] = {
    Job.Kind.HINT: _position,
    Job.Kind.LAMP: _position,
    Job.Kind.REWIND: _turning_point,
    Job.Kind.SOLVE: _rating,
    Job.Kind.REVIEW: _review,
    Job.Kind.DEAL: _rating,
}
