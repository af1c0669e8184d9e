"""Finding damage in a database, and remembering it until the next start."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings

# SQLite's primary result codes, and PostgreSQL's SQLSTATEs.
DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, "XX001", "XX002")


def error_code(error: BaseException | None) -> int | str:
    """Of a driver's exception: PostgreSQL's SQLSTATE, SQLite's primary result code, or 0."""
    return getattr(error, "sqlstate", None) or getattr(error, "sqlite_errorcode", 0) & 0xFF


def damage_in(path: Path, every_page: bool = True) -> str:
    """What is wrong with a SQLite file, or "". Other faults, such as a lock, raise sqlite3.Error."""
    try:
        # A connection of its own, since one that is open answers from its cache.
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as database:
            database.execute("SELECT count(*) FROM sqlite_master").fetchone()
            if every_page and database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                return "it fails SQLite's integrity check"
            # SQLite reads the missing end of a last page as zeros.
            if path.stat().st_size % database.execute("PRAGMA page_size").fetchone()[0]:
                return "its last page is incomplete"
    except sqlite3.Error as error:
        if error_code(error) not in DAMAGE_CODES:
            raise
        return str(error)
    return ""


def damage_marker() -> Path:
    """A file, so that every process of a node knows what one has met."""
    return Path(settings.DATA_DIR, "database-damaged")


def note_damage() -> None:
    with suppress(OSError):
        damage_marker().touch()
