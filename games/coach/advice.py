"""What the questions at the table share: who may ask, and the form of an answer."""

from collections.abc import Hashable, Sequence
from itertools import takewhile
from random import randrange
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.deals.policy import Access, Help, Withheld
from games.engine import TURN, Kind, Move, Position, narration
from games.engine.moves import landing, movable_run, shape
from games.engine.text import move_text
from games.engine.words import sentence, together
from games.formats.snapshot import unpack
from games.models import Game, Job
from games.solver import odds

from . import jobs
from .reasons import reason_for

# A hint does not lead back to this many of the game's latest positions.
REMEMBERED = 300
# Milliseconds after being turned away. It varies, so that pages come back apart.
REST = (3000, 6000)


class Advice(NamedTuple):
    state: str  # a verdict, or "fair", "dead", "found" (the way back), "waiting", "busy", "away" or "refused"
    words: str = ""
    wait: int = 0  # milliseconds until the page should ask again
    peeked: bool = False  # it rests on unseen cards
    may_peek: bool = False  # it does not, and there are some
    says_fair: bool = False  # and the player has not yet been told so
    marked: bool = False  # this question is the first help with the deal
    offer: str = ""  # the question to put next
    back_to: int = 0  # a ply
    move: Move | None = None
    source: str = ""
    target: str = ""  # the very pile, where the move says only "home"
    text: str = ""  # the move, as it is posted
    draws: int = 0  # how many times running it turns the stock
    nudge: str = ""  # names the card, but not the move
    spoilt: bool = False  # autoplay would take the player off the line
    odds: str = ""


def admit(game: Game, wanted: Help = Help.HINT) -> Access:
    """Raises Withheld unless the player may have this help now."""
    if game.is_over:
        raise Withheld(_("This game is over."))
    access = Access.to(game)
    access.require(wanted)
    return access


def submit(
    kind: str, game: Game, access: Access, answer: Any = None, queue: str = "brief", **asked: Any
) -> None:
    """Mark the deal, and store a question about the present position, with its answer if that is known."""
    if not answer:
        jobs.require_room()
    asked["is_first_help"] = game.is_ranked and not access.is_marked
    game.player, game.deal = access.grant(Help.HINT)
    fields = {"state": Job.State.DONE, "answer": answer} if answer else {"queue": queue}
    about = {"game": game if game.pk else None, "version": game.version}
    jobs.submit(kind, game.position, access, question=asked, **about, **fields)


def unanswered(job: Job | None, shortest_wait: int = 0) -> Advice:
    if job and job.is_open:
        return Advice("waiting", jobs.progress(job), max(jobs.wait(job), shortest_wait))
    if job:
        return Advice("refused", _("The coach could not work that out. Please ask again."))
    return Advice("refused", _("The coach no longer has that question. Please ask again."))


def turned_away(words: str = "") -> Advice:
    return Advice("busy", words, randrange(*REST))


def is_first_help(job: Job, game: Game) -> bool:
    return bool(job.question["is_first_help"]) and job.version == game.version


def suggestion(game: Game, line: Sequence[Move], state: str = "") -> Advice:
    """The first move of a line, in words and as the piles to light."""
    position, move, names = game.position, line[0], game.rules.names
    reason = reason_for(position, line, stock_seen=game.stock_seen)
    # A pair has a size of 2, but lights one card of each pile.
    size = min(move.size, len(movable_run(position, move.source))) if move != TURN else 1
    card = None if move == TURN else position.cards(move.source)[-size]
    draws = len(list(takewhile(TURN.__eq__, line))) if game.rules.draw else 0
    turning = ngettext("Press the stock {count} time.", "Press the stock {count} times.", draws)
    what = turning.format(count=draws) if draws > 1 else sentence(narration.instruction(position, move))
    return Advice(
        state,
        str(together(filter(None, [what, reason]))),
        offer="show" * (state in ("fair", "winnable")),
        draws=draws,
        nudge=_("Look at {card}.").format(card=card.phrase) if card else _("Look at the stock."),
        move=move._replace(size=size),
        source=names[move.source],
        target="" if move == TURN else names[landing(position, move)],
        text=move_text(move, position),
    )


def has_unseen(game: Game) -> bool:
    return odds.has_unseen(game.position, stock_seen=game.stock_seen)


def positions(game: Game, most: int = REMEMBERED) -> list[Position]:
    """The present one, and up to so many before it, in order."""
    log = game.log.filter(ply__range=(game.ply - most, game.ply)) if game.pk else ()
    return [game.opening] * (game.ply <= most) + [unpack(entry.snapshot, game.rules) for entry in log]


def shapes_seen(game: Game) -> set[Hashable]:
    return set(map(shape, positions(game)))


def takes_back(game: Game, move: Move) -> bool:
    """Whether a move brings back a card that the last one sent home."""
    pile, now = move.source, game.position
    return pile.kind is Kind.FOUNDATION and len(positions(game, 1)[0].cards(pile)) < len(now.cards(pile))


def in_ten(chance: float) -> str:
    if not 1 <= (tenths := round(10 * chance)) <= 9:
        return _("under 1 in 10") if tenths < 1 else _("over 9 in 10")
    return _("about {tenths} in 10").format(tenths=tenths)
