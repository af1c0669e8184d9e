"""Hints, the lamp and the way back: asking at the table, and putting the answer into words."""

from random import Random
from typing import Any, NamedTuple

from games.deals.policy import Access, Help, Withheld
from games.engine import HOME, Move, Pile, Position, autoplay, legal_moves
from games.engine.moves import apply
from games.engine.options import counted
from games.formats.notation import write_move
from games.formats.snapshot import unpack
from games.models import Game, Job
from games.play import narration
from games.players import preferences
from games.solver import Verdict

from . import findings, jobs, simple_play
from .answers import copied
from .lines import continuation, key_of, shape

QUESTIONS = {
    "hint": Job.Kind.HINT,
    "longer": Job.Kind.HINT,
    "lamp": Job.Kind.LAMP,
    "rewind": Job.Kind.REWIND,
}
# A guess avoids this many of the game's latest positions.
REMEMBERED = 300


class Advice(NamedTuple):
    state: str  # a verdict, or "waiting", "found" (the way back), "away" or "refused"
    words: str
    peeked: bool = False  # it rests on face-down cards
    spoilt: bool = False  # autoplay would take the player off the line
    move: Move | None = None
    target: Pile | None = None  # the very pile, where the move says only "home"
    text: str = ""  # the move, as it is posted
    offer: str = ""  # the question to put next
    back_to: int = 0  # a ply


def ask(game: Game, question: str) -> None:
    """See that an answer is there or on its way, and mark the deal as assisted. Raises Unavailable."""
    _require_open(game)
    kind, position = QUESTIONS[question], game.position
    job = _job_for(game, kind, position)
    if kind is Job.Kind.REWIND:
        if not game.ply:
            raise jobs.Unavailable("No move has been made, so there is nowhere to go back to.")
        fields: dict[str, Any] = {"game": game, "version": game.version}
        effort, finding = 0, None
    else:
        effort = min(job.effort + 1, findings.LONGEST_LOOK) if job and question == "longer" else 0
        fields, finding = {"effort": effort}, findings.known(position, effort)
    if job and (job.state == Job.State.OPEN or (job.state == Job.State.DONE and job.settles(effort))):
        return
    if finding:
        fields = {"state": Job.State.DONE} | copied(finding, position)
    else:
        jobs.require_room()
    game.player, game.deal = Access.to(game).grant(Help.HINT)
    jobs.submit(kind, game.player, game.deal, position, **fields)


def advice(game: Game, question: str) -> Advice:
    """The answer as it stands, for the game's present position and no other."""
    kind, position = QUESTIONS[question], game.position
    job = _job_for(game, kind, position)
    if not job or game.is_over or game.paused:
        return Advice("refused", "That question has lapsed. Please ask again.")
    if job.state == Job.State.FAILED:
        return Advice("refused", "The coach could not finish that search. Please ask again.")
    if job.state == Job.State.OPEN:
        return Advice("waiting", jobs.progress(job))
    if kind is Job.Kind.REWIND:
        return _way_back(game, job)
    peeked = bool(position.stock) or any(position.face_down)
    if kind is Job.Kind.LAMP:
        return Advice(job.verdict, "", peeked)
    if moves := continuation(job, position):
        spoilt = _autoplay_spoils(game, job, position, moves[0])
        return _suggest(Advice(job.verdict, "{}.", peeked, spoilt, offer="show"), position, moves[0])
    if job.verdict == Verdict.IMPOSSIBLE and game.ply:
        return Advice(job.verdict, "This position is lost: no line of play wins.", peeked, offer="rewind")
    if job.verdict == Verdict.IMPOSSIBLE:
        return Advice(job.verdict, "This deal is impossible: no line of play wins.", peeked)
    return _guess(game, position, may_look_longer=job.effort < findings.LONGEST_LOOK)


def refusal(error: Withheld) -> Advice:
    return Advice("away" if isinstance(error, jobs.Away) else "refused", str(error))


def _require_open(game: Game) -> None:
    if game.is_over or game.paused:
        raise jobs.Unavailable(
            "This game is over." if game.is_over else "The game is paused. Resume it first."
        )
    Access.to(game).require(Help.HINT)


def _job_for(game: Game, kind: Job.Kind, position: Position) -> Job | None:
    """The player's job about this position, or one whose winning line passes through it."""
    for each in (Job.Kind.HINT, kind) if kind is Job.Kind.LAMP else (kind,):
        if not (job := jobs.latest(each, game.player, game.deal)):
            continue
        if kind is Job.Kind.REWIND:
            return job if (job.game_id, job.version) == (game.pk, game.version) else None
        if job.key == key_of(position) or continuation(job, position):
            return job
    return None


def _suggest(advice: Advice, position: Position, move: Move) -> Advice:
    words = advice.words.format(narration.instruction(position, move))
    home = move.target == HOME and position.foundation_for(position.cards(move.source)[-1])
    return advice._replace(
        words=words, move=move, target=home or move.target, text=write_move(move, position)
    )


def _autoplay_spoils(game: Game, job: Job, position: Position, move: Move) -> bool:
    """Rarely, a line in Klondike builds on a card that autoplay would take."""
    after, automatic = autoplay(apply(position, move), move)
    return bool(automatic and preferences.of(game.player)["autoplay"]) and continuation(job, after) is None


def _guess(game: Game, position: Position, *, may_look_longer: bool) -> Advice:
    words = "The coach does not know if this can be won."
    advice = Advice(Verdict.UNKNOWN.value, words, offer="longer" if may_look_longer else "")
    log = game.log.filter(ply__range=(game.ply - REMEMBERED, game.ply)) if game.pk else None
    played = [unpack(entry.snapshot, game.rules) for entry in log or ()]
    seen = {shape(each) for each in (game.opening, position, *played)}
    fresh = (move for move in legal_moves(position) if shape(apply(position, move)) not in seen)
    move = simple_play.choice(position, seen, Random(0)) or next(fresh, None)
    return _suggest(advice._replace(words=words + " A guess: {}."), position, move) if move else advice


def _way_back(game: Game, job: Job) -> Advice:
    if job.first_lost == 0:
        return Advice(Verdict.IMPOSSIBLE.value, "This deal was impossible from the start. Try a new deal.")
    if job.last_winnable is None:
        return Advice(Verdict.UNKNOWN.value, "The coach found no winnable position to go back to.")
    if job.last_winnable == game.ply:
        return Advice(Verdict.WINNABLE.value, "This position can still be won.")
    which = (
        "winnable position" if job.first_lost == job.last_winnable + 1 else "position known to be winnable"
    )
    steps = counted(game.ply - job.last_winnable, "step")
    return Advice("found", f"The last {which} is {steps} back.", back_to=job.last_winnable)
