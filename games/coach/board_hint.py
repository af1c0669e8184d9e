"""What is the best move on a typed board with `??`? Those cards are made up, so it never becomes a deal."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.deals import dealing
from games.deals.policy import Access, Help
from games.engine import Position, narration
from games.engine.position import Happened
from games.formats.notation import walk
from games.models import Job, Player

from . import fair_hint, jobs
from .advice import in_ten

_SHOWS_CARDS = (Happened.TURNED_UP, Happened.DRAWN, Happened.DEALT, Happened.SHOWN, Happened.REDEALT)

work = fair_hint.work


class Choice(NamedTuple):
    steps: list[str]
    chance: str  # empty where there is no estimate


def ask(player: Player, position: Position, typed: dict[str, str]) -> Job:
    """`typed` is kept for the page to show again. Raises Withheld."""
    jobs.require_room(player=player)
    player = Access(player, dealing.of_board(position), position.rules).grant_on_sources(Help.HINT)
    return jobs.submit("board_hint", position, player=player, question={"stock_seen": False, "typed": typed})


def asked(player: Player, number: int) -> Job | None:
    return Job.objects.filter(kind="board_hint", player=player.pk or 0, pk=number).first()


def tell(job: Job) -> list[Choice]:
    """The best first. Each stops where a made-up card would show."""
    choices = []
    for found in [job.answer, *job.answer["others"]] if job.answer else []:
        steps = []
        for step in walk(found["line"], job.position):
            steps.append(str(narration.instruction(step.before, step.move)))
            if any(map(step.did, _SHOWS_CARDS)):
                break
        is_estimated = found["chance"] is not None
        chance = _("Your chance: {chance}.").format(chance=in_ten(found["chance"])) if is_estimated else ""
        choices.append(Choice(steps, chance))
    return choices
