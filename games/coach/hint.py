"""What is a winning move? The search sees hidden cards. A player's job is the line that they follow."""

from random import Random

from django.utils.translation import gettext as _

from games.background import queues
from games.deals.policy import Access
from games.engine import Position, autoplay, legal_moves
from games.engine.moves import apply, shape
from games.models import Game, Job
from games.players import preferences
from games.solver import Result, Verdict, simple_play

from . import advice, jobs, searches
from .advice import Advice
from .lines import continuation, facts_of, key_of

# Turning a stock pads a line, and takes longer to trim.
TIDYING, TIDYING_WITH_A_STOCK = searches.Allowance(0.02), searches.Allowance(0.2)


def ask(game: Game, *, longer: bool = False) -> None:
    access, position = advice.admit(game), game.position
    job = job_at(position, access)
    effort = min(job.answer.get("effort", 0) + 1, searches.MOST_EFFORT) if job and longer else 0
    if job and (job.is_open or (job.is_done and not (longer and job.answer["verdict"] == Verdict.UNKNOWN))):
        return
    advice.submit("hint", game, access, facts_of(searches.known(position, effort), position), effort=effort)


def work(job: Job) -> None:
    position, result = job.position, searches.decide(job)
    if result.moves and position.rules.draw:
        if job.is_brief:
            raise jobs.Later(queues.steady, jobs.NEARLY_DONE)
        result = searches.shorter(result, position, TIDYING_WITH_A_STOCK)
    elif not (job.is_brief and queues.brief.pending_count()):
        result = searches.shorter(result, position, TIDYING)
    keep(job, result)


def tell(game: Game) -> Advice:
    position = game.position
    job = job_at(position, advice.admit(game))
    if not (job and job.is_done):
        return advice.unanswered(job)
    if job.answer["verdict"] == Verdict.IMPOSSIBLE:
        said = lost(game)
    elif moves := continuation(job, position):
        # Rarely, a line builds on a card that autoplay would take.
        after, automatic = autoplay(apply(position, moves[0]), moves[0])
        spoilt = (
            bool(automatic and preferences.of(game.player)["autoplay"]) and continuation(job, after) is None
        )
        said = advice.suggestion(game, moves, Verdict.WINNABLE.value)
        said = said._replace(spoilt=spoilt, peeked=advice.has_unseen(game))
    else:
        said = _guess(game)._replace(offer="longer" if job.answer["effort"] < searches.MOST_EFFORT else "")
    return said._replace(marked=advice.is_first_help(job, game))


def job_at(position: Position, access: Access, kind: str = "hint") -> Job | None:
    """The player's job about this position, or one whose winning line passes through it."""
    job = jobs.own(kind, access).first()
    return job if job and (job.key == key_of(position) or continuation(job, position)) else None


def keep(job: Job, result: Result) -> None:
    """Share a result, with what it shows of the deal, and make it the job's answer."""
    assert job.deal
    position, effort = job.position, job.question.get("effort", 0)
    opening, is_lost = job.deal.opening(position.rules), result.verdict is Verdict.IMPOSSIBLE
    if job.key == key_of(opening):
        is_news = not ((deal := searches.of_deal(opening)) and deal.verdict != Verdict.UNKNOWN)
        # A win's par takes too long for the brief queue.
        if is_news and (is_lost or (result.moves and not job.is_brief)):
            searches.keep_deal(opening, effort, result, job.deal.number)
    elif is_lost and not searches.known(opening):
        # There is no way back to offer if the deal was impossible all along.
        if job.is_brief:
            raise jobs.Later(queues.steady, jobs.NEARLY_DONE)
        searches.analyse(opening)
    job.answer = facts_of(searches.keep(position, effort, result), position)


def lost(game: Game) -> Advice:
    said = Advice(Verdict.IMPOSSIBLE.value, peeked=advice.has_unseen(game))
    if not game.ply or ((deal := searches.known(game.opening)) and deal.verdict == Verdict.IMPOSSIBLE):
        return said._replace(words=_("This deal is impossible: no way of playing wins it."))
    return said._replace(words=_("This game can no longer be won from here."), offer="rewind")


def _guess(game: Game) -> Advice:
    position, seen = game.position, advice.shapes_seen(game)
    fresh = (move for move in legal_moves(position) if shape(apply(position, move)) not in seen)
    if not (move := simple_play.choice(position, seen, Random(0)) or next(fresh, None)):
        return Advice(Verdict.UNKNOWN.value, _("The coach does not know if this can be won."))
    said = advice.suggestion(game, [move], Verdict.UNKNOWN.value)
    words = _("The coach does not know if this can be won. A guess: {hint}")
    return said._replace(words=words.format(hint=said.words))
