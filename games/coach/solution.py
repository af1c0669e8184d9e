"""What is a whole winning line for this deal? For `/solve/`."""

from typing import NamedTuple

from games.deals.policy import Access, Help
from games.engine import Move
from games.models import DealAnalysis, Job

from . import jobs, searches, verdict
from .lines import continuation, key_of

# Whoever asks for a solution has come to wait for one, so the first search is a longer one.
FIRST_EFFORT = 1


class Solution(NamedTuple):
    pending: Job | None = None
    analysis: DealAnalysis | None = None
    moves: list[Move] | None = None
    may_look_longer: bool = False


def ask(access: Access, *, longer: bool = False) -> None:
    """Raises Withheld, and then has stored nothing."""
    access.require(Help.SOLVER)
    opening, effort = access.opening, searches.MOST_EFFORT if longer else FIRST_EFFORT
    analysis = searches.of_deal(opening)
    if is_needed := not (analysis and analysis.settles(effort)) and not _pending(access):
        jobs.require_room(player=access.player)
    access.grant(Help.SOLVER)
    if is_needed:
        jobs.submit("solution", opening, access, question={"effort": effort, "number": access.deal.number})


work = verdict.work


def tell(access: Access) -> Solution:
    """Nothing, until the player has asked. Raises Withheld."""
    access.require(Help.SOLVER)
    if not access.has(Help.SOLVER):
        return Solution()
    pending, analysis = _pending(access), searches.of_deal(access.opening)
    if not analysis:
        return Solution(pending)
    moves = continuation(analysis, access.opening)
    return Solution(pending, analysis, moves, analysis.effort < searches.MOST_EFFORT)


def _pending(access: Access) -> Job | None:
    return jobs.own("solution", access).filter(state=Job.State.OPEN, key=key_of(access.opening)).first()
