"""Writing a backup file, and filling an empty site from one."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from cardsite.config.data_files import flush_to_disk
from cardsite.config.integrity import damage_in
from cardsite.process.migrating import migrate, sole_starter
from games.models import Game, Player

from .tables import replace_rows

FILE_ALIAS = "backup"


class BackupError(OSError):
    """Its message completes "Cannot back up:" or "Cannot restore:"."""


def back_up(path: Path) -> int:
    """Copy the site as it is at one moment, and return the number of games. The file appears whole."""
    if os.path.lexists(path):
        raise BackupError(f"{path} exists. Choose another name, or remove it.")
    if not path.parent.is_dir():
        raise BackupError(f"there is no folder {path.parent}.")
    with sole_starter():
        if not _is_a_site(connection):
            raise BackupError("there is no site here yet. Check CARDSITE_DATA_DIR and DATABASE_URL.")
    with TemporaryDirectory(dir=path.parent, prefix=".cardsite-") as folder:
        draft = Path(folder, "draft")
        # It will hold password hashes and sessions.
        draft.touch(mode=0o600)
        if connection.vendor == "sqlite":
            _copy_file(Path(connection.settings_dict["NAME"]), draft)
        else:
            _copy_postgresql(draft)
        with _opened(draft):
            games = Game.objects.using(FILE_ALIAS).count()
        flush_to_disk(draft)
        path.touch(exist_ok=False)
        draft.replace(path)
    return games


def restore(path: Path) -> int:
    """Fill a site that has no players from a backup of this or an earlier release, and count the games."""
    if not path.is_file():
        raise BackupError(f"there is no file {path}.")
    with sole_starter(), TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        # A copy is migrated, so that the backup stays as it was.
        _copy_file(path, draft := Path(folder, "draft"))
        with _opened(draft) as backup:
            if not _is_a_site(backup):
                raise BackupError(f"{path} is not a backup of Cardsite.")
            if _is_from_a_later_release(backup):
                raise BackupError(f"{path} comes from a later release. Upgrade first.")
            migrate()
            if Player.objects.exists() or get_user_model().objects.exists():
                raise BackupError("this site has players. Restore into a new data directory or database.")
            migrate(FILE_ALIAS)
            replace_rows(FILE_ALIAS, DEFAULT_DB_ALIAS)
    return Game.objects.count()


def _copy_file(source: Path, target: Path) -> None:
    """Copy a sound SQLite file in one read transaction, which keeps no writer waiting."""
    try:
        if damage := damage_in(source) if source.stat().st_size else "it is empty":
            raise BackupError(f"{source} is cut short, damaged or not a database ({damage}).")
        with closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)) as original:
            original.execute("VACUUM INTO ?", [str(target)])
    except sqlite3.Error as error:
        raise BackupError(f"copying {source} failed ({error}).") from error


def _copy_postgresql(target: Path) -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()) or _is_from_a_later_release(connection):
        raise BackupError("the database is another release's. Back it up with that release, or pg_dump.")
    with _opened(target):
        migrate(FILE_ALIAS)
        # Within a transaction they work behind a pooler too, and no table has to fit in memory.
        connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = False
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            replace_rows(DEFAULT_DB_ALIAS, FILE_ALIAS)


@contextmanager
def _opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite file, as the database named FILE_ALIAS."""
    given = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    complete = connections.configure_settings(given)[DEFAULT_DB_ALIAS]
    connections[FILE_ALIAS] = DatabaseWrapper(complete, FILE_ALIAS)
    with closing(connections[FILE_ALIAS]) as database:
        yield database


def _is_a_site(database: BaseDatabaseWrapper) -> bool:
    return Game._meta.db_table in database.introspection.table_names()


def _is_from_a_later_release(database: BaseDatabaseWrapper) -> bool:
    loader = MigrationLoader(database)
    return any(key[0] == "games" and key not in loader.disk_migrations for key in loader.applied_migrations)
