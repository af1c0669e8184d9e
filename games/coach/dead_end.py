"""Are there no moves left? Asked where a move's own check ran out. It is not help, and marks nothing."""

from games import play
from games.background import presence, queues
from games.engine.dead_ends import is_stuck
from games.models import Game, Job
from games.solver.dead_ends import is_surely_stuck

from . import jobs
from .advice import Advice, turned_away, unanswered
from .lines import key_of

# How many arrangements of the cards are tried in each queue, in turn.
TRIED = {queues.brief.name: 30, queues.steady.name: 1000, queues.long.name: 100_000}
NEXT = {queues.brief.name: queues.steady, queues.steady.name: queues.long}
# It waits its turn while the coach has this many open questions.
MOST_OPEN = 10
SHORTEST_WAIT_MS = 200


def ask(game: Game) -> None:
    if not (game.is_over or game.is_stuck or _job(game)):
        jobs.submit_unasked("dead_end", game.position, MOST_OPEN, question={"stock_seen": game.stock_seen})


def work(job: Job) -> None:
    position, seen = job.position, job.question["stock_seen"]
    stuck = is_surely_stuck(position) or is_stuck(position, stock_seen=seen, most=TRIED[job.queue])
    if stuck is None and job.queue in NEXT:
        raise jobs.Later(NEXT[job.queue])
    job.answer = {"stuck": stuck}


def tell(game: Game) -> Advice:
    """A dead end is noted on the game, so that moving to and fro in it needs no second question."""
    job = _job(game)
    if game.is_stuck or (job and job.is_done and job.answer["stuck"]):
        play.note_dead_end(game)
        return Advice("stuck")
    if game.is_over or (job and not job.is_open):
        return Advice("open")
    return unanswered(job, SHORTEST_WAIT_MS) if job and not presence.is_away() else turned_away()


def _job(game: Game) -> Job | None:
    """Anyone's, since the answer follows from the cards in view."""
    asked = Job.objects.filter(kind="dead_end", key=key_of(game.position))
    return asked.filter(question__stock_seen=game.stock_seen).first()
