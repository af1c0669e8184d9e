"""The three queries of a move. The ORM would spend longer building them than they take to run."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from games.models import Game, PlayedMove, Player
from games.models.prepared import prepared

_game_and_player = prepared(lambda key: Game.objects.select_related("player").filter(key=key))


def read_game(key: str) -> Game | None:
    """As `Game.objects.select_related("player").filter(key=key).first()`."""
    if not (found := _game_and_player(key)):
        return None
    (row,) = found
    split = len(Game._meta.concrete_fields)
    game: Game = _instance(Game, row[:split])
    game._state.fields_cache["player"] = _instance(Player, row[split:])
    return game


def update_game(pk: int, version: int, fields: Mapping[str, Any]) -> bool:
    """False if the game is no longer at this version."""
    database = connections[DEFAULT_DB_ALIAS]
    values = dict(fields)
    if "played_at" in values:
        values["played_at"] = database.ops.adapt_datetimefield_value(values["played_at"])
    columns = ", ".join([f'"{name}" = %s' for name in values])
    with database.cursor() as cursor:
        sql = f"UPDATE {Game._meta.db_table} SET {columns} WHERE id = %s AND version = %s"
        cursor.execute(sql, [*values.values(), pk, version])
        return bool(cursor.rowcount)


def add_to_log(game_id: int, entry: Mapping[str, Any]) -> None:
    columns, blanks = '", "'.join(entry), ", %s" * len(entry)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        sql = f'INSERT INTO {PlayedMove._meta.db_table} (game_id, "{columns}") VALUES (%s{blanks})'
        cursor.execute(sql, [game_id, *entry.values()])


@cache
def _attributes(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def _instance(model: type[Model], values: list[Any]) -> Any:
    return model.from_db(DEFAULT_DB_ALIAS, _attributes(model), values)
