"""Which is the last position of this game that could still be won? Without peeking: that had another way?"""

from time import thread_time
from typing import Any

from django.utils.translation import gettext as _

from games.background import queues
from games.deals.policy import Access, Withheld
from games.formats import write_moves
from games.formats.snapshot import pack, unpack
from games.models import Game, Job
from games.solver import Verdict, odds

from . import advice, fair_hint, jobs, searches
from .advice import Advice
from .lines import facts_of, key_of

# Halving needs 14 for the longest game; the rest allow for positions that stay undecided.
MOST_SEARCHES = 20
SLICE_SECONDS = 0.3


def ask(game: Game, *, peeks: bool = False) -> None:
    access, is_fair = advice.admit(game), not peeks and fair_hint.is_wanted(game)
    if not game.ply:
        raise Withheld(_("No move has been made, so there is nowhere to go back to."))
    if not (job := _job(game, access)) or job.has_failed or job.question["is_fair"] != is_fair:
        advice.submit("way_back", game, access, None, "reviews", is_fair=is_fair)


def work(job: Job) -> None:
    game = job.game
    assert game
    if not job.question["is_fair"]:
        job.answer = turning_point(game)
    elif found := odds.other_way(path := advice.positions(game), stock_seen=game.stock_seen):
        place, (moves, chance) = found
        job.answer = {"key": key_of(path[place]), "ply": game.ply + place + 1 - len(path), "others": []}
        job.answer |= {"line": write_moves(moves, path[place]), "chance": chance}


def tell(game: Game) -> Advice:
    job = _job(game, advice.admit(game))
    if not (job and job.is_done):
        return advice.unanswered(job)
    if job.question["is_fair"] and job.answer:
        return Advice("found", _("There was another way earlier in this game."), back_to=job.answer["ply"])
    last_winnable, first_lost = job.answer.get("last_winnable"), job.answer.get("first_lost")
    if first_lost == 0:
        return Advice(Verdict.IMPOSSIBLE.value, _("This deal was impossible from the start."))
    if last_winnable is None:
        return Advice("dead", _("The coach found no better place to go back to."))
    if last_winnable == game.ply:
        return Advice(Verdict.WINNABLE.value, _("This game can still be won from here."))
    return Advice("found", _("The coach found where this game could still be won."), back_to=last_winnable)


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
