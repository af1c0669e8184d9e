"""Can the game still be won? It is asked after every move, so a busy coach turns it away first."""

from datetime import timedelta
from random import randrange

from django.utils import timezone
from django.utils.translation import gettext as _

from games.deals.policy import Access, Help
from games.formats import write_moves
from games.models import Game, Job
from games.solver import Verdict

from . import advice, fair_hint, hint, jobs, searches
from .advice import Advice
from .lines import facts_of

# The lamp is turned away while others have this many open questions at tables, or lit this many in a second.
MOST_OPEN, MOST_A_SECOND = 3, 5
# In milliseconds: between looks, and after being turned away, which varies so that pages come back apart.
SHORTEST_WAIT, REST = 120, (3000, 6000)


class Shed(jobs.Busy):
    def __init__(self) -> None:
        super().__init__(_("The coach is busy, and will check your game again in a moment."))
        self.wait = randrange(*REST)


def ask(game: Game) -> None:
    others, now = Job.objects.exclude(version=None).exclude(player=game.player.pk), timezone.now()
    lately = others.filter(kind="lamp", made_at__range=(now - timedelta(seconds=1), now))
    if others.open().count() >= MOST_OPEN or lately.count() >= MOST_A_SECOND:
        jobs.require_room()
        raise Shed
    if fair_hint.is_wanted(game):
        fair_hint.ask(game, "lamp", Help.LAMP)
        return
    access, position = advice.admit(game, Help.LAMP), game.position
    if not ((job := _job(game, access)) and (job.is_open or job.is_done)):
        found = searches.known(position)
        advice.submit("lamp", game, access, facts_of(found, position) if found else None)


def work(job: Job) -> None:
    if "stock_seen" in job.question:
        fair_hint.work(job)
    elif (result := searches.decide(job)).verdict is Verdict.WINNABLE:
        # Its line is never shown, so it is not tidied, or kept for hints.
        job.answer = {"verdict": result.verdict.value, "line": write_moves(result.moves, job.position)}
    else:
        hint.keep(job, result)


def tell(game: Game) -> Advice:
    job = _job(game, advice.admit(game, Help.LAMP))
    if not (job and job.is_done):
        said = advice.unanswered(job)
        return said._replace(wait=said.wait and max(said.wait, SHORTEST_WAIT))
    if "verdict" not in job.answer:
        chance = job.answer.get("chance")
        words = (
            _("Too soon to tell")
            if chance is None
            else _("Chance: {chance}").format(chance=advice.in_ten(chance))
        )
        return Advice("fair", words) if job.answer else fair_hint.dead(game)
    return hint.lost(game) if job.answer["verdict"] == Verdict.IMPOSSIBLE else Advice(job.answer["verdict"])


def _job(game: Game, access: Access) -> Job | None:
    if fair_hint.is_wanted(game):
        return fair_hint.job_at(game, access, "lamp")
    job = hint.job_at(game.position, access) or hint.job_at(game.position, access, "lamp")
    return job if job and "stock_seen" not in job.question else None
