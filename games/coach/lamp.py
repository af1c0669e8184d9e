"""Can the game still be won? It is asked after every move, so a busy coach turns it away first."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.deals.policy import Access, Help
from games.formats import write_moves
from games.models import Game, Job
from games.solver import Verdict

from . import advice, fair_hint, hint, jobs, searches
from .advice import Advice, in_ten
from .lines import facts_of

# The lamp is turned away while others have this many open questions at tables, or lit this many in a second.
MOST_OPEN, MOST_A_SECOND = 3, 5
SHORTEST_WAIT_MS = 120


def ask(game: Game) -> None:
    others, now = Job.objects.exclude(version=None).exclude(player=game.player.pk), timezone.now()
    lately = others.filter(kind="lamp", made_at__range=(now - timedelta(seconds=1), now))
    if others.open().count() >= MOST_OPEN or lately.count() >= MOST_A_SECOND:
        jobs.require_room()
    elif fair_hint.is_wanted(game):
        fair_hint.ask(game, "lamp", Help.LAMP)
    elif not (job := _job(game, access := advice.admit(game, Help.LAMP))) or job.has_failed:
        advice.submit("lamp", game, access, facts_of(searches.known(game.position), game.position))


def work(job: Job) -> None:
    if "stock_seen" in job.question:
        fair_hint.work(job)
    elif (result := searches.decide(job)).verdict is Verdict.WINNABLE:
        # Its line is never shown, so it is not tidied, or kept for hints.
        job.answer = {"verdict": result.verdict.value, "line": write_moves(result.moves, job.position)}
    else:
        hint.keep(job, result)


def tell(game: Game) -> Advice:
    if not (job := _job(game, advice.admit(game, Help.LAMP))):
        return advice.turned_away(_("The coach is busy, and will check your game again in a moment."))
    if not job.is_done:
        return advice.unanswered(job, SHORTEST_WAIT_MS)
    if verdict := job.answer.get("verdict"):
        return hint.lost(game) if verdict == Verdict.IMPOSSIBLE else Advice(verdict)
    if (chance := job.answer.get("chance")) is not None:
        return Advice("fair", _("Chance: {chance}").format(chance=in_ten(chance)))
    return Advice("fair", _("Too soon to tell")) if job.answer else fair_hint.dead(game)


def _job(game: Game, access: Access) -> Job | None:
    if fair_hint.is_wanted(game):
        return fair_hint.job_at(game, access, "lamp")
    job = hint.job_at(game.position, access) or hint.job_at(game.position, access, "lamp")
    return job if job and "stock_seen" not in job.question else None
