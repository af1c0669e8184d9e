"""All that the site keeps about a player: a copy of it, and deleting it."""

import math
from collections import defaultdict
from functools import partial
from typing import Any

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db import models, transaction
from django.db.models import F

from games import leaderboard
from games.deals import policy, uploads
from games.leaderboard import pacing
from games.models import (
    Challenge,
    Erasure,
    Game,
    Placing,
    PlayedMove,
    Player,
    Racer,
    Rebuild,
    SolvedCount,
    Standing,
    Upload,
    Win,
)
from games.players import preferences

from . import addresses

# Positions and the solver's lines are kept in fields of these kinds. They would show hidden cards.
_WITHHELD = (models.TextField, models.JSONField, models.BinaryField)
ERASED_NAME = "Deleted player"
GAMES_A_STEP, UPLOADS_A_STEP, ROWS_A_STEP = 50, 200, 3_000


def copy_of(player: Player) -> dict[str, Any]:
    copy: dict[str, Any] = {
        "player": {"name": player.name, "joined_at": player.joined_at, "hidden": player.hidden},
        "settings": preferences.of(player),
        "account": _account(player.user) if player.user else None,
    }
    for rows in _rows_of(player):
        key = str(rows.model._meta.verbose_name_plural).replace(" ", "_")
        copy.setdefault(key, []).extend(_rows(rows))
    lines = _lines(player)
    for game in copy.get("games", []):
        game["move_text"] = lines.get(game["id"], "")
    return copy


def _rows_of(player: Player) -> list[models.QuerySet[Any]]:
    """The player's rows of every table, found through the models so that a new table cannot be missed."""
    found = []
    for relation in Player._meta.get_fields(include_hidden=True):
        table: Any = relation.related_model
        if player.pk and isinstance(relation, models.ManyToOneRel) and table not in (Erasure, Rebuild):
            found.append(table._default_manager.filter(**{relation.field.name: player}))
    return found


def _account(user: User) -> dict[str, Any]:
    failures = AccessAttempt.objects.filter(username=user.username)
    return {
        **{field: getattr(user, field) for field in ("username", "email", "date_joined", "last_login")},
        "email_is_confirmed": addresses.is_confirmed(user),
        "signed_in_until": list(user.sign_ins.values_list("session__expire_date", flat=True)),
        "failed_sign_ins": list(failures.values("attempt_time", "failures_since_start")),
    }


def _rows(rows: models.QuerySet[Any]) -> list[dict[str, Any]]:
    fields = [field.name for field in rows.model._meta.concrete_fields if not isinstance(field, _WITHHELD)]
    if "deal" in fields:
        fields += ["deal__variant", "deal__source", "deal__slug"]
    return list(rows.order_by("pk").values(*fields))


def _lines(player: Player) -> dict[int, str | None]:
    """The moves that stand in each game; None where the policy withholds them."""
    games = Game.objects.of(player)
    entries = PlayedMove.objects.filter(game__in=games, ply__lte=F("game__ply")).order_by("game", "ply")
    texts = defaultdict(list)
    for game, text in entries.values_list("game", "text").iterator():
        texts[game].append(text)
    withheld = dict.fromkeys(policy.games_withheld(player).values_list("pk", flat=True))
    return {game: " ".join(line) for game, line in texts.items()} | withheld


def erase(player: Player) -> bool:
    """Delete the player and any account, and return whether all is gone.

    The name, the account and the page go at once. With many games, `finish_erasing` deletes the rest.
    """
    with transaction.atomic():
        # A request sent twice may find the player gone.
        if player.pk and _lock(player.pk)[0]:
            _withdraw(player)
            pacing.begin(partial(_erase_some, player.pk))
        for user in User.objects.filter(pk=player.user_id or 0):
            forget_sign_ins(user.username)
            _forget_admin_history(user)
            Session.objects.filter(sign_in__user=user).delete()
            user.delete()
    return not Erasure.objects.filter(player=player.pk).exists()


def finish_erasing(seconds: float = math.inf) -> bool:
    """Go on with unfinished erasures, for about this long. Returns whether all are done."""

    def step() -> bool:
        if pending := Erasure.objects.order_by("pk").first():
            _erase_some(pending.pk)
        return Erasure.objects.exists()

    return not Erasure.objects.exists() or pacing.repeat(step, seconds)


def forget_sign_ins(username: str) -> None:
    AccessAttempt.objects.filter(username=username).delete()


def _withdraw(player: Player) -> None:
    """All that must happen at once. A feature that needs more than its rows deleted does that here."""
    _forget_admin_history(player)
    # No real name has a space in its key.
    nameless = {"name": ERASED_NAME, "name_key": f"erased {player.pk}"}
    Player.objects.filter(pk=player.pk).update(
        **nameless, user=None, guest_key=None, signed_up_as="", hidden=True, preferences={}
    )
    Erasure.objects.get_or_create(player_id=player.pk)
    uploads.end_links(player)
    for table in (SolvedCount, Standing, Rebuild, Racer, Placing, Challenge):
        table._default_manager.filter(player=player).delete()


@transaction.atomic
def _erase_some(player_id: int) -> bool:
    """Delete some games, or else some other rows, or else the player. Returns whether more remains."""
    player, games = _lock(player_id)
    if not player:
        return False
    leaderboard.forget_wins(player, Win.objects.filter(game__in=games))
    played = list(Game.objects.filter(pk__in=games).values_list("deal", flat=True))
    Game.objects.filter(pk__in=games).delete()
    uploads.delete_unused(played)
    if Game.objects.of(player).exists():
        return True
    own = Upload.objects.filter(player=player)
    uploaded = list(own.values_list("deal", flat=True)[:UPLOADS_A_STEP])
    own.filter(deal__in=uploaded).delete()
    uploads.delete_unused(uploaded)
    if own.exists():
        return True
    for rows in _rows_of(player):
        if beyond := list(rows.order_by("pk").values_list("pk", flat=True)[ROWS_A_STEP : ROWS_A_STEP + 1]):
            rows.filter(pk__lt=beyond[0]).delete()
            return True
    player.delete()
    return False


def _lock(player_id: int) -> tuple[Player | None, list[int]]:
    """The player, and the games of the next step. Games are locked first, as when one is won."""
    remaining = Game.objects.filter(player=player_id).order_by("deal_id", "attempt").select_for_update()
    games, log_rows = [], 0
    for game, length in remaining.values_list("pk", "last_ply")[:GAMES_A_STEP]:
        if log_rows < ROWS_A_STEP:
            games.append(game)
            log_rows += length
    return Player.objects.filter(pk=player_id).select_for_update().first(), games


def _forget_admin_history(row: models.Model) -> None:
    """The admin's log quotes names."""
    kind = ContentType.objects.get_for_model(row)
    LogEntry.objects.filter(content_type=kind, object_id=str(row.pk)).delete()
