"""Loaded before Django's settings, so that tests never touch a real site's data."""

import atexit
import os
import shutil
import signal
import tempfile
from pathlib import Path
from runpy import run_path

import pytest
from platformdirs import user_cache_path

from tests.hosting.services import Postgres

# Whatever the shell holds for a real site.
for name in [name for name in os.environ if name.startswith("CARDSITE_")] + ["DATABASE_URL", "REDIS_URL"]:
    os.environ.pop(name, None)
os.environ["CARDSITE_DATA_DIR"] = tempfile.mkdtemp(prefix="cardsite-tests-")
atexit.register(shutil.rmtree, os.environ["CARDSITE_DATA_DIR"], ignore_errors=True)
# The compiled solver outlives the run. Its files are named after their source, so checkouts can share them.
os.environ.setdefault("NUMBA_CACHE_DIR", str(user_cache_path("cardsite-tests", appauthor=False)))
# The settings offer the languages that are compiled.
run_path(str(Path(__file__).parents[1] / "games" / "locale" / "compile.py"))
# Playwright runs an event loop in the tests' thread, which Django would take for asynchronous code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
# Started with & or nohup, this process ignores these, and so would the commands that tests send them to.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="Run the database tests, on a new PostgreSQL.")


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(early_config):
    """Django reads its settings within this hook. Servers that tests start keep to their own databases."""
    if early_config.known_args_namespace.postgres:
        server = Postgres(fsync=False).start()
        atexit.register(server.remove)
        os.environ["DATABASE_URL"] = server.new_database()
    yield
    os.environ.pop("DATABASE_URL", None)


def pytest_collection_modifyitems(config, items):
    def uses_database(item):
        return item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames)

    if config.getoption("postgres"):
        items[:] = filter(uses_database, items)
