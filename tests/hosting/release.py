"""Writes this release's database, and what it holds, into releases/: python -m tests.hosting.release"""

import json
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.server import Site

RELEASES = Path(__file__).with_name("releases")


def load(dump, file):
    with closing(sqlite3.connect(file)) as database:
        database.executescript("PRAGMA synchronous=OFF;" + dump.read_text(encoding="utf-8"))


def main():
    import tests.sandbox  # noqa: F401  (keeps a real site's settings out)
    from cardsite.process.startup import start_django

    start_django()
    from tests.hosting.audit import games_of
    from tests.hosting.sample_site import fill

    stem = RELEASES / version("cardsite")
    with TemporaryDirectory() as folder:
        site = fill(Site(Path(folder)))
        games = [f"{json.dumps(key)}: {json.dumps(game)}" for key, game in games_of(site).items()]
        Path(f"{stem}.json").write_text("{\n" + ",\n".join(games) + "\n}\n")
        with closing(sqlite3.connect(site.data_dir / "cardsite.sqlite3")) as database:
            Path(f"{stem}.sql").write_text("\n".join(database.iterdump()) + "\n", encoding="utf-8")
    print(f"Wrote {stem}.sql and {stem}.json.")


if __name__ == "__main__":
    main()
