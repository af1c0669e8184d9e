"""The settings of the stores: SQLite in a file, PostgreSQL at DATABASE_URL, Redis at REDIS_URL."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from .environment import bad_url, is_url

# A page gives up on a request after eight seconds, and should first hear that its move was not saved.
LOCK_WAIT_SECONDS = 5
CONNECTION_WAIT_SECONDS = 3
# What DATABASE_URL may pass to Django or psycopg, besides libpq's own parameters.
DRIVER_OPTIONS = {"assume_role", "isolation_level", "pool", "prepare_threshold", "server_side_binding"}


def require_extra(variable: str, extra: str, module: str) -> None:
    if not find_spec(module):
        raise ImproperlyConfigured(
            f"{variable} needs the {extra} extra. In Cardsite's folder, run: pip install '.[{extra}]'"
        )


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "cardsite.config.sqlite",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "TEST": {"NAME": ":memory:"},
        "OPTIONS": {
            # A deferred transaction fails at once, without waiting, when it must become a writer.
            "transaction_mode": "IMMEDIATE",
            "timeout": LOCK_WAIT_SECONDS,
            # On macOS only fullfsync goes beyond the drive's cache. Other systems ignore it.
            # Without secure_delete, some builds leave what was deleted readable in the file.
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
            "PRAGMA secure_delete=ON",
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    try:
        given = Env.db_url_config(url) if is_url(url, ("postgres", "postgresql")) else {}
    except ValueError:
        given = {}
    if not given.get("NAME"):
        raise bad_url("DATABASE_URL", "postgres://USER:PASSWORD@HOST:PORT/NAME")
    require_extra("DATABASE_URL", "postgres", "psycopg_pool")
    from psycopg.pq import Conninfo

    from .postgresql import lock_timeout_cursor

    chosen = given.get("OPTIONS", {})
    if set(chosen) - DRIVER_OPTIONS - {option.keyword.decode() for option in Conninfo.get_defaults()}:
        raise ImproperlyConfigured("DATABASE_URL has a parameter after the ? that PostgreSQL does not know.")
    if given.get("CONN_MAX_AGE") and chosen.get("pool", True):
        raise ImproperlyConfigured("DATABASE_URL cannot set conn_max_age: connections are pooled.")
    options: dict[str, Any] = {
        "connect_timeout": CONNECTION_WAIT_SECONDS,
        "tcp_user_timeout": 10_000,
        "pool": {
            "min_size": 2,
            # One for each request that a web process may run at once. Idle ones are closed again.
            "max_size": 24,
            "timeout": CONNECTION_WAIT_SECONDS,
            # The pool's pauses between tries double until this passes, and would outlast a long outage.
            "reconnect_timeout": CONNECTION_WAIT_SECONDS,
        },
    }
    if "lock_timeout" not in str(chosen.get("options")):
        options["cursor_factory"] = lock_timeout_cursor(LOCK_WAIT_SECONDS)
    return {
        **given,
        # A socket's folder is written as %2Fvar%2Frun%2Fpostgresql.
        "HOST": unquote(given["HOST"]),
        "CONN_HEALTH_CHECKS": True,
        # Such a cursor outlives its transaction, which a pooler does not allow for.
        "DISABLE_SERVER_SIDE_CURSORS": True,
        "OPTIONS": options | chosen,
    }


def redis(url: str) -> str:
    if not url:
        return url
    refusal = bad_url("REDIS_URL", "redis://:PASSWORD@HOST:PORT/0")
    if not is_url(url, ("redis", "rediss", "unix")):
        raise refusal
    require_extra("REDIS_URL", "redis", "redis")
    from redis import ConnectionPool, RedisError

    # redis-py takes a database that is not a number for database 0.
    path = urlsplit(url).path.strip("/")
    if not (path if url.startswith("unix") else path.isdecimal() or not path):
        raise refusal
    try:
        # This reads the port and the parameters, and does not connect.
        ConnectionPool.from_url(url).make_connection()
    except (ValueError, TypeError, RedisError):
        raise refusal from None
    return url
