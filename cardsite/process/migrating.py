"""Bringing the database up to date, one starting process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, Error, connection
from filelock import FileLock

# Any number will do, so long as every release uses the same one.
MIGRATION_LOCK = 0xCA2D517E


@contextmanager
def explained(failure: str, as_error: type[Exception] = click.ClickException) -> Iterator[None]:
    """Turn a fault of the database or the disk into one line and exit status 1."""
    try:
        yield
    except (Error, OSError) as error:
        raise as_error(f"{failure}: {' '.join(str(error).split())}") from error


@contextmanager
def sole_starter() -> Iterator[None]:
    """Wait until no other process of this site, on any machine, is in such a block."""
    with FileLock(settings.DATA_DIR / "start.lock"):
        if connection.vendor == "sqlite":
            yield
            return
        # Apart from the pool, which would hide why a connection fails. The lock ends with the connection.
        driver = connection.Database  # type: ignore[attr-defined]
        parameters = connection.get_connection_params()
        with connection.wrap_database_errors, driver.connect(**parameters, autocommit=True) as holder:
            holder.execute("SET lock_timeout = 0")
            holder.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            yield


def migrate(alias: str = DEFAULT_DB_ALIAS) -> None:
    call_command("migrate", database=alias, interactive=False, verbosity=0)


def disconnect() -> None:
    """Neither a connection nor a pool's threads may be carried across a fork."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
