"""All that the site keeps about a player: a copy of it, and deleting it."""

from collections import defaultdict
from typing import Any

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import models, transaction
from django.db.models import F

from games import leaderboard
from games.deals import policy
from games.models import Game, PlayedMove, Player
from games.players import preferences

# Positions and the solver's lines are kept in fields of these kinds. They would show hidden cards.
_WITHHELD = (models.TextField, models.JSONField, models.BinaryField)


def copy_of(player: Player) -> dict[str, Any]:
    """Every table that refers to the player is found through the models, so a new one cannot be missed."""
    copy: dict[str, Any] = {
        "player": {"name": player.name, "joined_at": player.joined_at, "hidden": player.hidden},
        "settings": preferences.of(player),
        "account": _account(player.user) if player.user else None,
    }
    for relation in Player._meta.get_fields(include_hidden=True):
        if player.pk and isinstance(relation, models.ManyToOneRel):
            table: Any = relation.related_model
            key = str(table._meta.verbose_name_plural).replace(" ", "_")
            copy[key] = _rows(table._default_manager.filter(**{relation.field.name: player}))
    lines = _lines(player)
    for game in copy.get("games", []):
        game["move_text"] = lines.get(game["id"], "")
    return copy


def _account(user: User) -> dict[str, Any]:
    failures = AccessAttempt.objects.filter(username=user.username)
    return {
        **{field: getattr(user, field) for field in ("username", "email", "date_joined", "last_login")},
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


@transaction.atomic
def erase(player: Player) -> None:
    """Delete the player and any account. The rows that refer to them follow by cascade."""
    if user := player.user:
        AccessAttempt.objects.filter(username=user.username).delete()
        _forget_admin_history(user)
    if player.pk:
        _forget_admin_history(player)
        leaderboard.forget_player(player)
        player.delete()
    if user:
        user.delete()


def _forget_admin_history(row: models.Model) -> None:
    """The admin's log quotes names."""
    kind = ContentType.objects.get_for_model(row)
    LogEntry.objects.filter(content_type=kind, object_id=str(row.pk)).delete()
