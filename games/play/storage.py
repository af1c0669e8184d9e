"""The only writer of games."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F, Max
from django.utils.translation import gettext as _

from games import players
from games.deals import dealing
from games.models import Game, Player

from . import clock, statements
from .endings import game_begun, game_ended


class Stale(Exception):
    def __init__(self) -> None:
        super().__init__(_("The game had moved on, perhaps in another tab. This is how it stands now."))


def save(game: Game, entry: Mapping[str, Any] | None = None, /, **fields: Any) -> None:
    """Write these fields, the clock and any new entry of the log, unless the game has changed meanwhile."""
    read_version, had_redo = game.version, game.last_ply > game.ply
    fields.update(clock.at_change(game), version=read_version + 1)
    changed = {field: value for field, value in fields.items() if getattr(game, field, None) != value}
    vars(game).update(changed)
    changed["post_key"] = game.post_key
    if game.deadline:
        changed["progress"] = game.progress = round(1000 * game.position.progress)
    with transaction.atomic():
        if not game.pk:
            _insert(game)
        elif not statements.update_game(game.pk, read_version, changed):
            raise Stale
        if entry:
            if had_redo:
                game.log.filter(ply__gte=game.ply).delete()
            statements.add_to_log(game.pk, entry)
        if "status" in changed:
            game_ended.send(Game, game=game)


def _insert(game: Game) -> None:
    game.player, game.deal = players.stored(game.player), dealing.stored(game.deal)
    try:
        game.save()
    except IntegrityError:
        raise Stale from None
    game_begun.send(Game, game=game)


def note_dead_end(game: Game) -> None:
    """Remember that there are no moves left. It is no change to the game, so the version stays."""
    if not game.is_stuck:
        game.stuck_ply = game.ply
        if game.pk:
            Game.objects.filter(pk=game.pk, version=game.version).update(stuck_ply=game.ply)


def release_from_race(game_ids: list[int]) -> None:
    """Let the unfinished games of a race that is over be played on, as practice."""
    Game.objects.filter(pk__in=game_ids).in_progress().update(mode=Game.Mode.PRACTICE, deadline=None)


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
