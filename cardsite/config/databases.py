"""The settings of the stores: SQLite in a file, PostgreSQL at DATABASE_URL, Redis at REDIS_URL."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from environ import Env

# A page gives up on a request after eight seconds, and should first hear that its move was not saved.
LOCK_WAIT_SECONDS = 5
CONNECTION_WAIT_SECONDS = 3


def require_extra(variable: str, extra: str, module: str) -> None:
    if not find_spec(module):
        raise ImproperlyConfigured(
            f"{variable} needs the {extra} extra. In Cardsite's folder, run: pip install '.[{extra}]'"
        )


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction fails at once, without waiting, when it must become a writer.
            "transaction_mode": "IMMEDIATE",
            "timeout": LOCK_WAIT_SECONDS,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    try:
        given = Env.db_url_config(url) if url.startswith(("postgres://", "postgresql://")) else {}
    except ValueError:
        given = {}
    if not given.get("NAME"):
        # The address is not repeated, since it may hold a password.
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME, with any of / ? # @ in the "
            "password percent-encoded. Leave it unset for SQLite."
        )
    require_extra("DATABASE_URL", "postgres", "psycopg_pool")
    options = {
        "connect_timeout": CONNECTION_WAIT_SECONDS,
        "tcp_user_timeout": 10_000,
        "options": f"-c lock_timeout={LOCK_WAIT_SECONDS}s",
        "pool": {
            "min_size": 2,
            "max_size": 10,
            "timeout": CONNECTION_WAIT_SECONDS,
            # The pool's pauses between tries double until this passes, and would outlast a long outage.
            "reconnect_timeout": CONNECTION_WAIT_SECONDS,
        },
    }
    return {**given, "CONN_HEALTH_CHECKS": True, "OPTIONS": options | given.get("OPTIONS", {})}


def redis(url: str) -> str:
    if url:
        if not url.startswith(("redis://", "rediss://", "unix://")):
            raise ImproperlyConfigured("REDIS_URL must look like redis://:PASSWORD@HOST:PORT/0.")
        require_extra("REDIS_URL", "redis", "redis")
    return url
