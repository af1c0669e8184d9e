"""Start, move, undo, redo, pause and end.

Each function takes a game as it was read and changes it in place, or raises and changes nothing in the
database. Of two racing requests, one gets Stale.
"""

from collections.abc import Iterable
from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from games import engine
from games.deals import policy
from games.engine import Position, Rules
from games.engine.automatic import finishing_moves
from games.engine.catalogue import options_key
from games.engine.dead_ends import is_stuck
from games.engine.moves import step
from games.engine.position import Step
from games.engine.scoring import Score
from games.engine.text import move_text
from games.formats.notation import read_move
from games.formats.snapshot import pack
from games.models import Deal, Game, PlayedMove, Player

from .carrying import Carried, move_meant
from .storage import Stale, save

# Far beyond any real game, and it bounds the cost of a replay.
MOST_MOVES = 10_000


class Refused(Exception):
    """The state of the game does not allow this."""


def open_deal(
    player: Player, deal: Deal, rules: Rules, scoring_key: str = "", mode: Game.Mode = Game.Mode.STANDARD
) -> Game:
    """The player's game in progress on this deal, or else a new one, with no row until its first move.

    Raises Withheld.
    """
    policy.require_visible(deal)
    options, attempts = options_key(rules), Game.objects.of(player).on(deal)
    resumable = attempts.in_progress().filter(options=options, scoring_key=scoring_key)
    if (
        game := (resumable if mode == Game.Mode.STANDARD else resumable.filter(mode=mode))
        .order_by("pk")
        .last()
    ):
        game.player, game.deal = player, deal
        return game
    game = Game(player=player, deal=deal, variant=rules.key, options=options, scoring_key=scoring_key)
    game.mode = policy.mode_of_new_game(player, deal, rules, mode)
    game.attempt = 1 + (attempts.aggregate(last=Max("attempt"))["last"] or 0)
    for field, value in _state_at(game, 0).items():
        setattr(game, field, value)
    return game


def begin(game: Game) -> None:
    """Store a new game and start its clock, without waiting for a move."""
    if not game.pk:
        save(game)


def move(game: Game, text: str, *, autoplay: bool = True) -> list[Step]:
    """Make a move given as text, and then the automatic ones. Raises FormatError or IllegalMove."""
    _require_room(game)
    position = game.position
    return _make(game, position, read_move(text, position), autoplay)


def carry(game: Game, carried: Carried, *, autoplay: bool = True) -> list[Step]:
    """As `move`, for a card that was dragged or tapped. There are no steps if autoplay got there first."""
    _require_room(game)
    position = game.position
    meant = move_meant(position, carried)
    return _make(game, position, meant, autoplay) if meant else []


def _make(game: Game, position: Position, first: engine.Move, autoplay: bool) -> list[Step]:
    steps = _steps(position, [first])
    if autoplay and not game.goal_key:
        steps += _steps(steps[0].after, engine.autoplay(steps[0].after, first)[1])
    _append(game, steps)
    return steps


def finish(game: Game) -> None:
    _require_live(game)
    if not _finish_if_possible(game):
        raise Refused(_("Sending cards home does not win yet."))


def undo(game: Game, ply: int | None = None) -> None:
    """Take back the last entry of the log. If `ply` names another, nothing is taken back."""
    if game.ply and ply not in (None, game.ply):
        raise Refused(_("Nothing was undone, as that move is not the last one."))
    rewind(game, game.ply - 1)


def restart(game: Game) -> None:
    rewind(game, 0)


def rewind(game: Game, ply: int) -> None:
    """Go back to an earlier entry of the log, as one undo. The later entries can be redone."""
    _require_live(game)
    if game.goal_key:
        raise Refused(_("A puzzle has no undo. Play on, or give up to see the answer."))
    if not 0 <= ply < game.ply:
        raise Refused(_("There is nothing to undo."))
    save(game, **_state_at(game, ply), undos=game.undos + 1)


def redo(game: Game) -> None:
    _require_live(game)
    if game.ply == game.last_ply:
        raise Refused(_("There is nothing to redo."))
    save(game, **_state_at(game, game.ply + 1))


def pause(game: Game) -> None:
    _require_live(game)
    _require_begun(game)
    if not policy.may_pause(game):
        raise Refused(_("A race cannot be paused."))
    save(game, paused=True)


def resume(game: Game) -> None:
    if not game.paused:
        raise Refused(_("The game is not paused."))
    save(game, paused=False)


def give_up(game: Game) -> None:
    """End the game as a loss; or as a win, if only Finish remained."""
    _require_unfinished(game)
    if not game.goal_key:
        _require_begun(game)
    if not _finish_if_possible(game):
        stuck = game.is_stuck or is_stuck(game.position, stock_seen=game.stock_seen)
        save(game, status=Game.Status.GIVEN_UP, paused=False, stuck_ply=game.ply if stuck else None)


def remove(game: Game) -> None:
    """Hide a game from its player's list. Its result and replay stay."""
    with transaction.atomic():
        if not game.is_over:
            give_up(game)
        Game.objects.filter(pk=game.pk).update(removed=True)


def _require_unfinished(game: Game) -> None:
    if game.is_over:
        raise Refused(_("This game is over."))
    if game.deadline and timezone.now() > game.deadline:
        raise Refused(_("The race has reached its time limit."))


def _require_live(game: Game) -> None:
    _require_unfinished(game)
    if game.paused:
        raise Refused(_("The game is paused. Resume it first."))


def _require_room(game: Game) -> None:
    _require_live(game)
    if game.moves >= MOST_MOVES:
        raise Refused(
            _("A game can hold {most} moves. Undo some, or restart.").format(most=intcomma(MOST_MOVES))
        )


def _require_begun(game: Game) -> None:
    if not game.pk:
        raise Refused(_("The game begins with your first move."))


def _steps(position: Position, moves: Iterable[engine.Move]) -> list[Step]:
    steps = []
    for each in moves:
        steps.append(step(position, each))
        position = steps[-1].after
    return steps


def _finish_if_possible(game: Game) -> bool:
    position = game.position
    if moves := not game.goal_key and finishing_moves(position):
        _append(game, _steps(position, moves))
    return bool(moves)


def _state_at(game: Game, ply: int) -> dict[str, Any]:
    if ply == 0:
        opening, scoring = game.opening, game.scoring
        score, carry = scoring.opening(opening) if scoring else Score()
        return {
            "ply": 0,
            "snapshot": pack(opening),
            "moves": 0,
            "score": score,
            "carry": carry,
            "in_a_row": 0,
        }
    try:
        return dict(game.log.values("ply", "snapshot", "moves", "score", "carry", "in_a_row").get(ply=ply))
    except PlayedMove.DoesNotExist:
        raise Stale from None


def _append(game: Game, steps: list[Step]) -> None:
    scoring, score, first, last = game.scoring, Score(game.score, game.carry), steps[0], steps[-1].after
    for each in steps:
        score = scoring.add(score, each) if scoring else score
    turned = first.move == engine.TURN
    entry: dict[str, Any] = {
        "ply": game.ply + 1,
        "snapshot": pack(last),
        "moves": game.moves + len(steps),
        "score": score.points,
        "carry": score.carry,
        "in_a_row": min(game.in_a_row, 0) - 1 if turned and len(steps) == 1 else max(game.in_a_row, 0) + 1,
    }
    fields: dict[str, Any] = {"last_ply": game.ply + 1, "stock_seen": game.stock_seen or not last.stock}
    if not game.is_stuck:
        fields["stuck_ply"] = None
    goal = game.goal
    if goal.is_met(last) if goal else last.is_won:
        fields.update(status=Game.Status.WON, paused=False)
    elif goal and entry["moves"] >= goal.moves:
        fields.update(status=Game.Status.GIVEN_UP, paused=False)
    text = " ".join([move_text(each.move, each.before) for each in steps])
    save(game, {**entry, "text": text}, **entry, **fields)
