"""Which is the last position of this game that could still be won?"""

from time import thread_time
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.background import queues
from games.deals.policy import Access
from games.formats.snapshot import pack, unpack
from games.models import Game, Job
from games.solver import Verdict

from . import advice, jobs, searches
from .advice import Advice
from .lines import facts_of

# Halving needs 14 for the longest game; the rest allow for positions that stay undecided.
MOST_SEARCHES = 20
SLICE_SECONDS = 0.3


def ask(game: Game) -> None:
    access = advice.admit(game)
    if not game.ply:
        raise jobs.Unavailable(_("No move has been made, so there is nowhere to go back to."))
    if not ((job := _job(game, access)) and (job.is_open or job.is_done)):
        advice.submit("way_back", game, access)


def work(job: Job) -> None:
    assert job.game
    if job.is_brief:
        raise jobs.Later(queues.reviews)
    job.answer = turning_point(job.game)


def tell(game: Game) -> Advice:
    job = _job(game, advice.admit(game))
    if not (job and job.is_done):
        return advice.unanswered(job)
    last_winnable, first_lost = job.answer.get("last_winnable"), job.answer.get("first_lost")
    if first_lost == 0:
        return Advice(Verdict.IMPOSSIBLE.value, _("This deal was impossible from the start. Try a new deal."))
    if last_winnable is None:
        return Advice(Verdict.UNKNOWN.value, _("The coach found no winnable position to go back to."))
    if not (steps := game.ply - last_winnable):
        return Advice(Verdict.WINNABLE.value, _("This position can still be won."))
    words = ngettext(
        "The last position known to be winnable is {count} step back.",
        "The last position known to be winnable is {count} steps back.",
        steps,
    )
    return Advice("found", words.format(count=steps), back_to=last_winnable)


def turning_point(game: Game) -> dict[str, Any]:
    """Whichever are found of the plies `last_winnable`, with its `line`, and `first_lost`. Raises Later.

    All before a winnable position is winnable, and all after a lost one is lost, so the log is halved.
    Results are kept, so each slice of the work begins again and soon catches up.
    """
    deadline = thread_time() + SLICE_SECONDS
    log = [pack(game.opening), *game.log.filter(ply__lte=game.ply).values_list("snapshot", flat=True)]
    answer: dict[str, Any] = {}
    untried, searched = list(range(len(log))), 0
    while untried and searched < MOST_SEARCHES:
        # The two ends come first: either may settle the whole game.
        ply = untried.pop(searched - 1 if searched < 2 else len(untried) // 2)
        position, searched = unpack(log[ply], game.rules), searched + 1
        is_new, found = not searches.known(position), searches.analyse(position)
        if found.verdict == Verdict.WINNABLE:
            answer |= {"last_winnable": ply, "line": facts_of(found, position)["line"]}
            untried = [later for later in untried if later > ply]
        elif found.verdict == Verdict.IMPOSSIBLE:
            answer["first_lost"] = ply
            untried = [earlier for earlier in untried if earlier < ply]
        if is_new and untried and thread_time() > deadline:
            raise jobs.Later(queues.reviews)
    return answer


def _job(game: Game, access: Access) -> Job | None:
    return jobs.own("way_back", access).filter(game=game.pk, version=game.version).first()
