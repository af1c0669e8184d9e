"""What is the best move by the cards that the player has seen, and what is its chance?"""

from django.utils.translation import gettext as _

from games.deals.policy import Access, Help
from games.engine.moves import shape
from games.formats import write_moves
from games.models import Game, Job
from games.players import preferences
from games.solver import odds

from . import advice, jobs, searches
from .advice import Advice, in_ten
from .lines import continuation, key_of, last_move_in_words


def is_wanted(game: Game) -> bool:
    return advice.has_unseen(game) and preferences.of(game.player)["hints"] == "fair"


def ask(game: Game, kind: str = "fair_hint", wanted: Help = Help.HINT) -> None:
    access = advice.admit(game, wanted)
    if not (job := job_at(game, access, kind)) or job.has_failed:
        # After the way back, the best move would lead to the same dead end.
        other = jobs.own("way_back", access).filter(answer__key=key_of(game.position)).first()
        asked = {"stock_seen": game.stock_seen, "is_first": not jobs.own(kind, access).exists()}
        advice.submit(kind, game, access, other.answer if other else None, "steady", **asked)


def work(job: Job) -> None:
    position, game = job.position, job.game
    searches.compile_for(position.rules)
    seen = advice.shapes_seen(game) if game else {shape(position)}
    found = odds.choices(position, stock_seen=job.question["stock_seen"], avoid=seen)
    found = [each for each in found if not (game and advice.takes_back(game, each.moves[0]))]
    choices = [{"line": write_moves(each.moves, position), "chance": each.chance} for each in found[:2]]
    job.answer = choices[0] | {"others": choices[1:]} if choices else {}


def tell(game: Game) -> Advice:
    job = job_at(game, advice.admit(game))
    if not (job and job.is_done):
        return advice.unanswered(job)
    moves = continuation(job, game.position)
    said = advice.suggestion(game, moves, "fair")._replace(odds=_odds(job, game)) if moves else dead(game)
    is_first = bool(job.question.get("is_first")) and job.version == game.version
    return said._replace(marked=advice.is_first_help(job, game), says_fair=is_first, may_peek=True)


def dead(game: Game) -> Advice:
    return Advice("dead", _("The coach sees no move that helps."), offer="rewind" * bool(game.ply))


def _odds(job: Job, game: Game) -> str:
    # Cards seen during a look through the stock change the chance, but not the hint.
    if job.answer["chance"] is None or (not game.stock_seen and job.position.stock != game.position.stock):
        return ""
    chance, words = in_ten(job.answer["chance"]), _("Your chance of winning: {chance}.")
    for second in job.answer["others"] if job.key == key_of(game.position) else ():
        # A longer way is not told by one move.
        if (other := in_ten(second["chance"])) != chance and len(set(second["line"].split())) < 3:
            words = _("Your chance of winning: {chance}. With “{move}” it is {other}.")
            return words.format(
                chance=chance, move=last_move_in_words(job.position, second["line"]), other=other
            )
    return words.format(chance=chance)


def job_at(game: Game, access: Access, kind: str = "fair_hint") -> Job | None:
    """What the player has seen, and where they have been, are part of the question."""
    if not (job := jobs.own(kind, access).filter(question__stock_seen=game.stock_seen).first()):
        return None
    if (job.game_id, job.version, job.key) == (game.pk, game.version, key_of(game.position)):
        return job
    return job if (job.version or 0) < game.version and continuation(job, game.position) else None
