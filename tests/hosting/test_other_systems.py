"""What Windows, macOS and exFAT need, simulated. tests/solver has the solver's share."""

import errno
import sys
import threading
import tomllib
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.contrib.staticfiles.utils import matches_patterns
from django.db import ConnectionHandler
from granian import Granian
from packaging.requirements import Requirement

from cardsite.config import data_files, databases
from cardsite.config.storage import StaticStorage
from cardsite.process import serving
from tests.hosting.manual import ROOT
from tests.hosting.remote import seat_at

NO_LINKS = f"""
import os

def refuse(*arguments, **options):
    raise OSError({errno.EPERM}, "Operation not permitted")

os.link = os.symlink = refuse
"""


def test_the_server_never_waits_without_a_timeout_which_windows_could_not_interrupt(monkeypatch):
    servers, timeouts = [], []
    monkeypatch.setattr(Granian, "serve", lambda server, **_: servers.append(server))
    serving.run_server("127.0.0.1", 1, 1, front=None)
    # An attribute that granian no longer had would be set in vain.
    assert isinstance(Granian("cardsite.wsgi:application").main_loop_interrupt, threading.Event)
    with monkeypatch.context() as patch:
        patch.setattr(threading.Event, "wait", lambda _, timeout: timeouts.append(timeout) or timeouts[2:])
        assert servers[0].main_loop_interrupt.wait()
    assert timeouts == [0.25] * 3


def test_a_script_at_a_windows_path_has_its_imports_rewritten():
    glob, _ = StaticStorage.patterns[-1]
    assert matches_patterns(r"play\board.js", [glob])


@pytest.mark.parametrize(("machine", "is_allowed"), [("x86_64", False), ("arm64", True)])
def test_an_intel_mac_gets_a_numba_that_is_built_for_it(machine, is_allowed):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    numba = [each for each in map(Requirement, listed) if each.name == "numba"]
    ranges = [each.specifier for each in numba if not each.marker or each.marker.evaluate(mac)]
    assert all("0.62.1" in each for each in ranges)
    assert all("0.63.0" in each for each in ranges) == is_allowed


def test_sqlite_is_told_to_go_beyond_a_macs_drive_cache(tmp_path, django_db_blocker):
    database = ConnectionHandler({"default": databases.sqlite(tmp_path / "file")})["default"]
    with django_db_blocker.unblock(), closing(database), database.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)


def test_a_new_key_goes_beyond_a_macs_drive_cache(tmp_path, monkeypatch):
    orders = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, order: orders.append(order))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(data_files, "sys", SimpleNamespace(platform="darwin"))
    data_files.stored_secret_key(tmp_path)
    assert orders == [51]


@pytest.mark.servers
def test_a_site_runs_and_is_backed_up_and_restored_without_links_as_on_exfat(new_site, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(NO_LINKS)
    site, restored = (new_site(PYTHONPATH=str(tmp_path)) for _ in range(2))
    assert site.shell("import os; print(os.link.__name__)") == "refuse"
    seat_at(site.start()).play("2a")
    site.run("backup", tmp_path / "backup")
    assert "Games: 1." in restored.run("restore", tmp_path / "backup")
