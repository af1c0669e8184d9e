"""Looking into a real server's database."""

import json
import sqlite3
from contextlib import closing

from games.engine.newcomers import FIRST_GAMES
from tests.server import wait_for


def value(site, query):
    with closing(sqlite3.connect(site.data_dir / "cardsite.sqlite3")) as database:
        return (database.execute(query).fetchone() or [None])[0]


def wait_for_coach(site):
    """Until the worker has compiled the searches of the lobby's first games, which between them play all."""
    compiled = "select coalesce(max(compiled), '[]') from games_worker"
    wait_for(lambda: set(FIRST_GAMES) <= set(json.loads(value(site, compiled))), 900)
