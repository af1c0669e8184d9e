"""A whole solution of a deal, for `/solve/`."""

from games.deals.policy import Access, Help
from games.engine import Position
from games.models import Deal, DealAnalysis, Job, Player

from . import analyses, jobs
from .lines import key_of

# Whoever asks for a solution has come to wait for one, so the first look is the longer one.
FIRST_EFFORT = 1


def ask(player: Player, deal: Deal, opening: Position, *, longer: bool = False) -> None:
    """See that the deal is solved, and mark it as assisted. Raises Unavailable."""
    access = Access(player, deal, opening.rules)
    access.require(Help.SOLVER)
    effort = analyses.LONGEST_LOOK if longer else FIRST_EFFORT
    analysis = analyses.of_deal(opening)
    is_needed = not (analysis and analysis.settles(effort)) and not pending(player, deal, opening)
    if is_needed:
        jobs.require_room()
    player, deal = access.grant(Help.SOLVER)
    if is_needed:
        jobs.submit(Job.Kind.SOLVE, player, deal, opening, effort=effort)


def pending(player: Player, deal: Deal, opening: Position) -> Job | None:
    return jobs.own(Job.Kind.SOLVE, player, deal).filter(state=Job.State.OPEN, key=key_of(opening)).first()


def found(player: Player, deal: Deal, opening: Position) -> DealAnalysis | None:
    """The result, for a player who has asked and so been marked. Raises Unavailable."""
    access = Access(player, deal, opening.rules)
    access.require(Help.SOLVER)
    return analyses.of_deal(opening) if access.is_marked else None
