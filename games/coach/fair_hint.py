"""What is the best move by the cards that the player has seen, and what is its chance?"""

from django.utils.translation import gettext as _

from games.background import queues
from games.deals.policy import Access
from games.engine.moves import shape
from games.formats import write_moves
from games.models import Game, Job
from games.players import preferences
from games.solver import odds

from . import advice, jobs, searches
from .advice import Advice, in_ten
from .lines import key_of, last_move_in_words, onward


def is_wanted(game: Game) -> bool:
    has_unseen = advice.hides_cards(game.position, stock_seen=game.stock_seen)
    return has_unseen and preferences.of(game.player)["hints"] == "fair"


def ask(game: Game) -> None:
    access = advice.admit(game)
    if not ((job := _job(game, access)) and (job.is_open or job.is_done)):
        advice.submit("fair_hint", game, access, stock_seen=game.stock_seen)


def work(job: Job) -> None:
    if job.is_brief:
        raise jobs.Later(queues.steady, jobs.NEARLY_DONE)
    position = job.position
    searches.compile_for(position.rules)
    seen = advice.shapes_seen(job.game) if job.game else {shape(position)}
    found = odds.choices(position, stock_seen=job.question["stock_seen"], avoid=seen)
    choices = [{"line": write_moves(each.moves, position), "chance": each.chance} for each in found[:2]]
    job.answer = choices[0] | {"others": choices[1:]} if choices else {}


def tell(game: Game) -> Advice:
    job = _job(game, advice.admit(game))
    if not (job and job.is_done):
        return advice.unanswered(job)
    if moves := onward(job, game.position):
        said = advice.suggestion(game, moves, "fair")._replace(odds=_odds(job, game))
    else:
        said = Advice("fair", _("The cards in view offer no move that leads anywhere new."))
    return said._replace(marked=advice.is_first_help(job, game))


def _odds(job: Job, game: Game) -> str:
    if job.answer["chance"] is None:
        return _("The soundest move by the cards in view.")
    chance = in_ten(job.answer["chance"])
    if not job.answer["others"] or job.key != key_of(game.position):
        return _("Your chance: {chance}.").format(chance=chance)
    [second] = job.answer["others"]
    move, other = last_move_in_words(job.position, second["line"]), in_ten(second["chance"])
    if other == chance:
        return _("Your chance: {chance}. “{move}” is about as good.").format(chance=chance, move=move)
    words = _("Your chance: {chance}. With “{move}” it is {other}.")
    return words.format(chance=chance, move=move, other=other)


def _job(game: Game, access: Access) -> Job | None:
    """What the player has seen, and where they have been, are part of the question."""
    if not (job := jobs.own("fair_hint", access).first()):
        return None
    position = game.position
    if (job.game_id, job.version, job.key) == (game.pk, game.version, key_of(position)):
        return job
    knows_no_more = job.question["stock_seen"] or job.position.stock == position.stock
    return job if (job.version or 0) < game.version and knows_no_more and onward(job, position) else None
