"""Bringing the database up to date, one starting process at a time."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click
from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, Error, connection
from filelock import FileLock

from cardsite.config.integrity import damage_in, damage_marker

logger = logging.getLogger(__name__)

# Any number will do, so long as every release uses the same one.
MIGRATION_LOCK = 0xCA2D517E


@contextmanager
def explained(failure: str, as_error: type[Exception] = click.ClickException) -> Iterator[None]:
    """Turn a fault of the database or the disk into one line and exit status 1."""
    try:
        yield
    except (Error, sqlite3.Error, OSError) as error:
        raise as_error(f"{failure}: {' '.join(str(error).split())}") from error


@contextmanager
def sole_starter() -> Iterator[None]:
    """A lock that all processes of the site share, on every machine, for migrating and restoring."""
    with FileLock(settings.DATA_DIR / "start.lock"):
        if connection.vendor == "sqlite":
            yield
            return
        # Apart from the pool, which would hide why a connection fails.
        driver = connection.Database  # type: ignore[attr-defined]
        parameters = connection.get_connection_params()
        with connection.wrap_database_errors, closing(driver.connect(**parameters)) as holder:
            # Held by a transaction, not a session, since a pooler's sessions outlive their clients.
            holder.execute("SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")
            holder.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            yield


def refuse_damage() -> None:
    """Read the whole of a SQLite database, since writing to a damaged one loses more."""
    path = Path(connection.settings_dict["NAME"])
    if connection.vendor == "sqlite" and path.exists() and (damage := damage_in(path)):
        raise click.ClickException(
            f"{path} is damaged ({damage}), and has been left as it is. Move it and any -wal and -shm files "
            "beside it elsewhere, then run: cardsite restore BACKUP"
        )
    if connection.vendor == "sqlite" and path.exists() and not path.stat().st_size:
        logger.warning("%s is empty, so the site has no games. If it had some, restore a backup.", path)
    damage_marker().unlink(missing_ok=True)


def migrate(alias: str = DEFAULT_DB_ALIAS) -> None:
    call_command("migrate", database=alias, interactive=False, verbosity=0)


def disconnect() -> None:
    """Close the connection and the pool, neither of which survives a fork."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
