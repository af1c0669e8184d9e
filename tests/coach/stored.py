"""Looking into a real server's database."""

import sqlite3
from contextlib import closing


def value(site, query):
    with closing(sqlite3.connect(site.data_dir / "cardsite.sqlite3")) as database:
        return (database.execute(query).fetchone() or [None])[0]
