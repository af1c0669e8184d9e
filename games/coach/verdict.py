"""Can this deal be won, how hard is it, and what is its par? It is asked when a deal's page is opened."""

from typing import NamedTuple

from games.background import queues
from games.deals.policy import Access, Help
from games.models import DealAnalysis, Job
from games.solver import Result, Verdict

from . import jobs, searches
from .lines import continuation, key_of


class Facts(NamedTuple):
    state: str  # a verdict, or "unchecked", "checking" or "withheld"
    analysis: DealAnalysis | None = None
    wait: int = 0


def ask(access: Access) -> None:
    # A search that has failed is not tried again for every visitor.
    asked = Job.objects.filter(kind="verdict", key=key_of(access.opening)).exclude(state=Job.State.DONE)
    if tell(access).state == "unchecked" and not asked.exists():
        jobs.submit_unasked("verdict", access.opening, question={"number": access.deal.number})


def ask_for_par(access: Access, effort: int = 1) -> None:
    """After a longer search than a table's, which is help. Raises Withheld, and then stores nothing."""
    access.require(Help.SOLVER)
    found, asked = searches.of_deal(access.opening), {"effort": effort, "number": access.deal.number}
    if is_needed := not ((found and found.settles(effort)) or par_job(access)):
        jobs.require_room(player=access.player)
    access.grant(Help.SOLVER)
    if is_needed:
        jobs.submit("verdict", access.opening, access, question=asked)


def par_job(access: Access) -> Job | None:
    return jobs.own("verdict", access).filter(state=Job.State.OPEN, key=key_of(access.opening)).first()


def work(job: Job) -> None:
    opening, effort = job.position, job.question.get("effort", 0)
    if (deal := searches.of_deal(opening)) and deal.settles(effort):
        return
    if (found := searches.known(opening, searches.MOST_EFFORT)) and found.verdict != Verdict.UNKNOWN:
        result = Result(Verdict(found.verdict), tuple(continuation(found, opening) or ()))
    else:
        result = searches.decide(job)
    if result.moves and job.is_brief:
        # Its par and difficulty take longer.
        raise jobs.Later(queues.steady, jobs.NEARLY_DONE if job.player_id else None)
    searches.keep_deal(opening, effort, result, job.question["number"])


def tell(access: Access) -> Facts:
    if not access.has(Help.VERDICT):
        return Facts("withheld")
    # In this order, so that a search which ends between the two is not missed.
    job = Job.objects.open().filter(kind="verdict", key=key_of(access.opening)).first()
    if analysis := searches.of_deal(access.opening):
        return Facts(analysis.verdict, analysis)
    return Facts("checking", wait=max(jobs.wait(job), 300)) if job else Facts("unchecked")
