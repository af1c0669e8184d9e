"""Are there no moves left? Asked where a move's own check ran out. It is not help, and marks nothing."""

from random import randrange

from games import play
from games.background import presence, queues
from games.engine.dead_ends import is_stuck
from games.models import Game, Job

from . import jobs
from .advice import Advice
from .lines import key_of

# How many arrangements of the cards are tried in each queue, in turn.
TRIED = {queues.brief.name: 30, queues.steady.name: 1000, queues.long.name: 100_000}
NEXT = {queues.brief.name: queues.steady, queues.steady.name: queues.long}
# It waits its turn while the coach has this many open questions.
MOST_OPEN = 10
# In milliseconds: between looks, and after being turned away, which varies so that pages come back apart.
SHORTEST_WAIT, REST = 200, (3000, 6000)


def ask(game: Game) -> None:
    if game.is_over or game.is_stuck or _job(game) or presence.is_away():
        return
    if Job.objects.open().count() < MOST_OPEN:
        jobs.submit("dead_end", game.position, question={"stock_seen": game.stock_seen})


def work(job: Job) -> None:
    stuck = is_stuck(job.position, stock_seen=job.question["stock_seen"], most=TRIED[job.queue])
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
    if job and not presence.is_away():
        return Advice("waiting", wait=max(jobs.wait(job), SHORTEST_WAIT))
    return Advice("busy", wait=randrange(*REST))


def _job(game: Game) -> Job | None:
    """Anyone's, since the answer follows from the cards in view."""
    asked = Job.objects.filter(kind="dead_end", key=key_of(game.position))
    return asked.filter(question__stock_seen=game.stock_seen).first()
