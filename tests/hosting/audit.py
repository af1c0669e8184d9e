"""Reading a whole site back. Its database is not the tests' own, so another process does the reading."""

import json

from django.apps import apps
from django.db import connection

from games.engine.scoring import Score
from games.formats.notation import walk
from games.formats.snapshot import pack
from games.models import Game


def games_of(site):
    """Each game by its key, once its log has been replayed from the deal and found to be true."""
    return _ask(site, "_games()")


def tables_of(site):
    """Every row of every table."""
    return _ask(site, "_tables()")


def _ask(site, call):
    return json.loads(site.shell(f"from tests.hosting import audit; audit.{call}"))


def _games():
    print(json.dumps({game.key: _replayed(game) for game in Game.objects.all()}))


def _replayed(game):
    position, scoring, log = game.opening, game.scoring, list(game.log.all())
    states = [(pack(position), 0, *(scoring.opening(position) if scoring else Score()))]
    for ply, entry in enumerate(log, 1):
        moves, score = states[-1][1], Score(*states[-1][2:])
        for step in walk(entry.text, position):
            moves, position, score = moves + 1, step.after, scoring.add(score, step) if scoring else score
        states.append((pack(position), moves, *score))
        assert (entry.ply, entry.snapshot, entry.moves, entry.score, entry.carry) == (ply, *states[-1]), (
            game.key
        )
    assert (game.snapshot, game.moves, game.score, game.carry) == states[game.ply], game.key
    assert game.last_ply == len(log), game.key
    is_won = game.goal.is_met(game.position) if game.goal else game.position.is_won
    assert is_won == (game.status == Game.Status.WON), game.key
    told = {
        name: getattr(game, name) for name in ("variant", "status", "paused", "version", "ply", "elapsed_ms")
    }
    return told | {"deal": game.deal.label, "log": [entry.text for entry in log]}


def _tables():
    models = {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}
    names = set(connection.introspection.table_names()) - {"django_migrations"}
    tables = {name: models[name]._base_manager.values() for name in names}
    rows = {
        name: sorted(json.dumps(row, sort_keys=True, default=str) for row in tables[name]) for name in tables
    }
    print(json.dumps(rows))
