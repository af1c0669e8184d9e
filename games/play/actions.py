"""Start, move, undo, redo, pause and end: the only writer of games.

Each function takes a game as it was read and changes it in place, or raises and changes nothing in the
database. The write is on condition of the version, so of two racing requests one gets Stale.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import F, Max
from django.utils import timezone

from games import engine, players
from games.deals import dealing, policy
from games.engine import Position, Rules
from games.engine.automatic import finishing_moves
from games.engine.catalogue import options_key
from games.formats.notation import read_move, write_move
from games.formats.snapshot import pack
from games.models import Deal, Game, PlayedMove, Player

from .endings import game_ended

# Far beyond any real game, and it bounds the cost of a replay.
MOST_MOVES = 10_000


class Stale(Exception):
    def __init__(self) -> None:
        super().__init__("The game had moved on, perhaps in another tab. This is how it stands now.")


class Refused(Exception):
    """The state of the game does not allow this."""


class Step(NamedTuple):
    before: Position
    move: engine.Move
    after: Position


def open_deal(
    player: Player, deal: Deal, rules: Rules, scoring_key: str = "", mode: Game.Mode = Game.Mode.STANDARD
) -> Game:
    """The player's game in progress on this deal, or else a new one, with no row until its first move.

    Raises Withheld.
    """
    policy.require_visible(deal)
    options, attempts = options_key(rules), Game.objects.of(player).on(deal)
    if game := attempts.in_progress().filter(options=options, scoring_key=scoring_key).order_by("pk").last():
        game.player, game.deal = player, deal
        return game
    game = Game(player=player, deal=deal, variant=rules.key, options=options, scoring_key=scoring_key)
    game.mode = policy.mode_of_new_game(deal, mode)
    game.attempt = 1 + (attempts.aggregate(last=Max("attempt"))["last"] or 0)
    for field, value in _state_at(game, 0).items():
        setattr(game, field, value)
    return game


def begin(game: Game) -> None:
    """Store a new game and start its clock, without waiting for a move."""
    if not game.pk:
        _change(game)


def move(game: Game, text: str, *, autoplay: bool = True) -> list[Step]:
    """Make a move given as text, and then the automatic ones. Raises FormatError or IllegalMove."""
    _require_live(game)
    if game.moves >= MOST_MOVES:
        raise Refused(f"A game can hold {MOST_MOVES:,} moves. Undo some, or restart.")
    position = game.position
    steps = _steps(position, [read_move(text, position)])
    if autoplay:
        steps += _steps(steps[0].after, engine.autoplay(steps[0].after, steps[0].move)[1])
    _append(game, steps)
    return steps


def finish(game: Game) -> None:
    _require_live(game)
    if not _finish_if_possible(game):
        raise Refused("Sending cards home does not win yet.")


def undo(game: Game) -> None:
    rewind(game, game.ply - 1)


def restart(game: Game) -> None:
    rewind(game, 0)


def rewind(game: Game, ply: int) -> None:
    """Go back to an earlier entry of the log, as one undo. The later entries can be redone."""
    _require_live(game)
    if not 0 <= ply < game.ply:
        raise Refused("There is nothing to undo.")
    _change(game, **_state_at(game, ply), undos=game.undos + 1)


def redo(game: Game) -> None:
    _require_live(game)
    if game.ply == game.last_ply:
        raise Refused("There is nothing to redo.")
    _change(game, **_state_at(game, game.ply + 1))


def pause(game: Game) -> None:
    _require_live(game)
    _require_begun(game)
    if not policy.may_pause(game):
        raise Refused("A race cannot be paused.")
    _change(game, paused=True)


def resume(game: Game) -> None:
    if not game.paused:
        raise Refused("The game is not paused.")
    _change(game, paused=False)


def give_up(game: Game) -> None:
    """End the game as a loss; or as a win, if only Finish remained."""
    _require_unfinished(game)
    _require_begun(game)
    if not _finish_if_possible(game):
        _change(game, status=Game.Status.GIVEN_UP, paused=False)


def remove(game: Game) -> None:
    """Hide a game from its player's list. Its result and replay stay."""
    with transaction.atomic():
        if not game.is_over:
            give_up(game)
        Game.objects.filter(pk=game.pk).update(removed=True)


def hand_over(guest: Player, account: Player) -> None:
    """Move every game of the guest. Attempts at a deal that both played are renumbered as they began."""
    given = Game.objects.filter(player=guest)
    shared = Game.objects.filter(player=account, deal__in=given.values("deal")).values("deal")
    rivals = Game.objects.filter(player__in=[guest, account], deal__in=shared)
    with transaction.atomic():
        games, begun = list(rivals.order_by("started_at", "pk").only("deal")), Counter[int]()
        for game in games:
            begun[game.deal_id] += 1
            game.attempt = begun[game.deal_id]
        # The old numbers are put out of the way first, since each row is checked as it is written.
        last = rivals.aggregate(last=Max("attempt"))["last"] or 0
        rivals.update(attempt=F("attempt") + last + len(games))
        Game.objects.bulk_update(games, ["attempt"], batch_size=200)
        given.update(player=account)


def _require_unfinished(game: Game) -> None:
    if game.is_over:
        raise Refused("This game is over.")


def _require_live(game: Game) -> None:
    _require_unfinished(game)
    if game.paused:
        raise Refused("The game is paused. Resume it first.")


def _require_begun(game: Game) -> None:
    if not game.pk:
        raise Refused("The game begins with your first move.")


def _steps(position: Position, moves: Iterable[engine.Move]) -> list[Step]:
    steps = []
    for each in moves:
        steps.append(Step(position, each, position := engine.play(position, each)))
    return steps


def _finish_if_possible(game: Game) -> bool:
    position = game.position
    if moves := finishing_moves(position):
        _append(game, _steps(position, moves))
    return bool(moves)


def _state_at(game: Game, ply: int) -> dict[str, Any]:
    if ply == 0:
        opening, scoring = game.opening, game.scoring
        score = scoring.opening(opening) if scoring else 0
        return {"ply": 0, "snapshot": pack(opening), "moves": 0, "score": score}
    try:
        return dict(game.log.values("ply", "snapshot", "moves", "score").get(ply=ply))
    except PlayedMove.DoesNotExist:
        raise Stale from None


def _append(game: Game, steps: list[Step]) -> None:
    scoring, had_redo, won = game.scoring, game.last_ply > game.ply, steps[-1].after.is_won
    state: dict[str, Any] = {
        "ply": game.ply + 1,
        "snapshot": pack(steps[-1].after),
        "moves": game.moves + len(steps),
        "score": game.score + (sum(scoring.points(*step) for step in steps) if scoring else 0),
    }
    ending = {"status": Game.Status.WON, "paused": False} if won else {}
    with _changing(game, **state, **ending, last_ply=game.ply + 1):
        if had_redo:
            game.log.filter(ply__gte=game.ply).delete()
        text = " ".join(write_move(step.move, step.before) for step in steps)
        PlayedMove(game=game, text=text, **state).save(force_insert=True)


def _change(game: Game, **fields: Any) -> None:
    with _changing(game, **fields):
        pass


@contextmanager
def _changing(game: Game, **fields: Any) -> Iterator[None]:
    """Write these fields and the clock, run the body, and announce an ending, in one transaction."""
    now, read_version = timezone.now(), game.version
    fields.update(version=read_version + 1, elapsed_ms=game.elapsed_at(now), played_at=now)
    changed = {field: value for field, value in fields.items() if getattr(game, field, None) != value}
    for field, value in changed.items():
        setattr(game, field, value)
    with transaction.atomic():
        if not game.pk:
            _insert(game)
        elif not Game.objects.filter(pk=game.pk, version=read_version).update(**changed):
            raise Stale
        yield
        if "status" in changed:
            game_ended.send(Game, game=game)


def _insert(game: Game) -> None:
    game.player, game.deal = players.stored(game.player), dealing.stored(game.deal)
    try:
        game.save()
    except IntegrityError:
        raise Stale from None
