"""Hints, the lamp and the way back: asking at the table, and putting the answer into words."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from games.deals.policy import Access, Help, Withheld
from games.engine import TURN, Move, Position, autoplay, legal_moves, narration
from games.engine.moves import apply, landing, movable_run, shape
from games.engine.options import counted
from games.engine.text import move_text
from games.formats.snapshot import unpack
from games.models import Game, Job
from games.players import preferences
from games.solver import Verdict

from . import analyses, jobs, simple_play
from .answers import REMEMBERED
from .lines import continuation, copied, key_of, rest_of
from .reasons import reason_for
from .reviewing import main_action

QUESTIONS = {
    "hint": Job.Kind.HINT,
    "longer": Job.Kind.HINT,
    "lamp": Job.Kind.LAMP,
    "rewind": Job.Kind.REWIND,
}


class Advice(NamedTuple):
    state: str  # a verdict, or "fair", "waiting", "found" (the way back), "away" or "refused"
    words: str
    peeked: bool = False  # it rests on face-down cards
    spoilt: bool = False  # autoplay would take the player off the line
    move: Move | None = None
    source: str = ""
    target: str = ""  # the very pile, where the move says only "home"
    text: str = ""  # the move, as it is posted
    offer: str = ""  # the question to put next
    back_to: int = 0  # a ply
    nudge: str = ""  # names the card, but not the move
    odds: str = ""
    marked: bool = False  # this question is the first help with the deal


def ask(game: Game, question: str) -> None:
    """See that an answer is there or on its way, and mark the deal as assisted. Raises Unavailable."""
    _require_open(game)
    kind, position = _kind(game, question), game.position
    job = _job_for(game, kind, position)
    if kind is Job.Kind.REWIND and not game.ply:
        raise jobs.Unavailable("No move has been made, so there is nowhere to go back to.")
    effort = min(job.effort + 1, analyses.LONGEST_LOOK) if job and question == "longer" else 0
    if job and (job.state == Job.State.OPEN or (job.state == Job.State.DONE and job.settles(effort))):
        return
    fields: dict[str, Any] = {"game": game if game.pk else None, "version": game.version, "effort": effort}
    if kind in (Job.Kind.HINT, Job.Kind.LAMP) and (found := analyses.known(position, effort)):
        fields |= {"state": Job.State.DONE} | copied(found, position)
    else:
        jobs.require_room()
    access = Access.to(game)
    is_first = not access.is_marked
    game.player, game.deal = access.grant(Help.HINT)
    jobs.submit(
        kind, game.player, game.deal, position, details={"marked": is_first and game.is_ranked}, **fields
    )


def advice(game: Game, question: str) -> Advice:
    """The answer as it stands, for the game's present position and no other."""
    kind, position = _kind(game, question), game.position
    job = _job_for(game, kind, position)
    if not job or game.is_over or game.paused:
        return Advice("refused", "That question has lapsed. Please ask again.")
    if job.state == Job.State.FAILED:
        return Advice("refused", "The coach could not finish that search. Please ask again.")
    if job.state == Job.State.OPEN:
        return Advice("waiting", jobs.progress(job))
    if kind is Job.Kind.REWIND:
        return _way_back(game, job)
    said = (
        _fair_hint(game, job) if kind is Job.Kind.ODDS else _verdict(game, job, is_lamp=kind is Job.Kind.LAMP)
    )
    return said._replace(marked=bool(job.details.get("marked")) and job.version == game.version)


def _kind(game: Game, question: str) -> Job.Kind:
    position = game.position
    has_unseen = any(position.face_down) or (position.stock and not game.stock_seen)
    is_fair = question == "hint" and has_unseen and preferences.of(game.player)["hints"] == "fair"
    return Job.Kind.ODDS if is_fair else QUESTIONS[question]


def _verdict(game: Game, job: Job, *, is_lamp: bool) -> Advice:
    position = game.position
    said = Advice(job.verdict, "", peeked=bool(position.stock) or any(position.face_down))
    if job.verdict == Verdict.IMPOSSIBLE:
        deal = analyses.of_deal(game.opening)
        if not game.ply or (deal and deal.verdict == Verdict.IMPOSSIBLE):
            return said._replace(words="This deal is impossible: no line of play wins.")
        return said._replace(words="This position is lost: no line of play wins.", offer="rewind")
    if is_lamp:
        return said
    if moves := continuation(job, position):
        spoilt = _autoplay_spoils(game, job, position, moves[0])
        return _suggest(said._replace(spoilt=spoilt, offer="show"), game, moves)
    return _guess(game, position, may_look_longer=job.effort < analyses.LONGEST_LOOK)


def _fair_hint(game: Game, job: Job) -> Advice:
    position = game.position
    if not (moves := rest_of(job, position)):
        return Advice("fair", "The cards in view offer no move that leads anywhere new.")
    best, *others = job.details["choices"]
    if best["chance"] is None:
        return _suggest(Advice("fair", "", odds="The soundest move by the cards in view."), game, moves)
    words = f"Your chance: {in_ten(best['chance'])}."
    if others and job.key == key_of(position):
        instead = main_action(job.position, others[0]["line"])
        other = in_ten(others[0]["chance"])
        verdict = "is about as good" if other == in_ten(best["chance"]) else f"instead: {other}"
        words += f" {instead[0].upper()}{instead[1:]} {verdict}."
    return _suggest(Advice("fair", "", odds=words), game, moves)


def in_ten(chance: float) -> str:
    tenths = round(10 * chance)
    return "under 1 in 10" if tenths < 1 else "over 9 in 10" if tenths > 9 else f"about {tenths} in 10"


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
        if not (job := jobs.own(each, game.player, game.deal).first()):
            continue
        if kind is Job.Kind.REWIND:
            return job if (job.game_id, job.version) == (game.pk, game.version) else None
        if kind is Job.Kind.ODDS:
            # What the player has seen, and where they have been, are part of the question.
            is_same = (job.game_id, job.version) == (game.pk, game.version) and job.key == key_of(position)
            knows_no_more = job.details.get("stock_seen") or job.position.stock == position.stock
            goes_on = job.version < game.version and knows_no_more and rest_of(job, position)
            return job if is_same or goes_on else None
        if job.key == key_of(position) or continuation(job, position):
            return job
    return None


def suggestion(game: Game, line: Sequence[Move]) -> Advice:
    """The first move of a line, in words and as the piles to light."""
    return _suggest(Advice("", ""), game, line)


def _suggest(advice: Advice, game: Game, line: Sequence[Move]) -> Advice:
    position, move = game.position, line[0]
    reason = reason_for(position, line, stock_seen=game.stock_seen)
    # A pair has a size of 2, but lights one card of each pile.
    size = min(move.size, len(movable_run(position, move.source)))
    card = None if move == TURN else position.cards(move.source)[-size]
    why = f" {reason.words(position)}" if reason else ""
    return advice._replace(
        words=f"{advice.words}{narration.instruction(position, move)}.{why}",
        nudge=f"Look at the {card.name}." if card else "Look at the stock.",
        move=move._replace(size=size),
        source=position.rules.names[move.source],
        target="" if move == TURN else position.rules.names[landing(position, move)],
        text=move_text(move, position),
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
    return _suggest(advice._replace(words=words + " A guess: "), game, [move]) if move else advice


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
