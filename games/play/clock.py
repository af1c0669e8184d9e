"""The clock of a game: what late posts may claim, and stopping it while the player is away.

A post's key is "page.serial". It tells which page made the post, and in what order.
"""

from datetime import datetime
from typing import Any

from django.utils import timezone

from games.deals import policy
from games.models import Game
from games.models.game import LONGEST_GAP_MS, milliseconds

# The key of every post from a browser that runs no scripts.
NO_SCRIPTS = "plain"


def _advanced(game: Game, now: datetime) -> dict[str, Any]:
    """The clock's fields as of when the post was made: never before the post that came before it."""
    passed = max(milliseconds(now - game.played_at), 0) if game.played_at else 0
    late = min(game.post_late_ms, passed + game.late_ms) if policy.may_pause(game) else 0
    elapsed = game.elapsed_at(now, late)
    fields = {"played_at": now, "late_ms": late, "elapsed_ms": elapsed}
    if game.clock_runs and (late or game.late_ms):
        fields["spared_ms"] = game.spared_ms + min(passed, LONGEST_GAP_MS) - (elapsed - game.elapsed_ms)
    return fields


def at_change(game: Game) -> dict[str, Any]:
    """The clock's fields after a change to the game, which shows that its page is in view."""
    fields, key = _advanced(game, timezone.now()), game.post_key
    # A page's goodbye can overtake its last moves.
    if (game.away or _page(key) != _page(game.watcher)) and not _is_before(key, game.watcher):
        fields.update(away=False, watcher=key)
    return fields


def leave(game: Game, key: str) -> None:
    """Stop the clock, because this page was closed or hidden: unless another has been used since."""
    _set_away(game, key, away=True)


def come_back(game: Game, key: str) -> None:
    _set_away(game, key, away=False)


def _set_away(game: Game, key: str, away: bool) -> None:
    """The version stays, so that no move on its way is turned down."""
    while game.pk and not game.is_over and policy.may_pause(game) and _is_news(game, key, away):
        fields = _advanced(game, timezone.now()) | {"away": away, "watcher": key}
        if Game.objects.filter(pk=game.pk, version=game.version, watcher=game.watcher).update(**fields):
            vars(game).update(fields)
            return
        try:
            game.refresh_from_db()
        except Game.DoesNotExist:
            return


def _is_news(game: Game, key: str, away: bool) -> bool:
    if _page(key) == _page(game.watcher):
        return away != game.away and not _is_before(key, game.watcher)
    return not (away and game.watcher)


def _page(key: str) -> str:
    return key.partition(".")[0]


def _is_before(key: str, other: str) -> bool:
    (page, _, serial), (other_page, _, other_serial) = key.partition("."), other.partition(".")
    return (
        page == other_page and serial.isdigit() and other_serial.isdigit() and int(serial) < int(other_serial)
    )
