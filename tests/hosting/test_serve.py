"""`cardsite serve` and `manage.py`, as processes."""

import os
import re
import signal
import socket
import sys
from contextlib import suppress

import psutil
import pytest

from tests.hosting.audit import games_of
from tests.hosting.crowd import Crowd
from tests.hosting.manual import ROOT
from tests.hosting.remote import Remote, health, hint, seat_at, together
from tests.server import wait_for

MANAGE = [sys.executable, ROOT / "manage.py"]


def refusal(site, *arguments):
    return site.refusal("serve", "--port", str(site.port), *arguments)


def have_ended(processes):
    def has_ended(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    return all(map(has_ended, processes))


def test_the_first_start_makes_all_it_needs_and_ctrl_c_leaves_nothing_running(new_site, tmp_path):
    folder = tmp_path / "not" / "there yet"
    site = new_site(worker=True, CARDSITE_DATA_DIR=str(folder)).start()
    seat = seat_at(site)
    script = seat.client.get(re.search(r'"(/static/play/\S+\.[0-9a-f]{12}\.js)"', seat.html)[1])
    assert "immutable" in script.headers["Cache-Control"]
    assert seat.play("2a").state["version"] == "1"
    assert "DEBUG" not in seat.client.get("/no/such/page/here/").text
    assert (folder / "secret-key").stat().st_mode & 0o077 == 0

    wait_for(lambda: health(site) == (200, {"database": "ok", "worker": "ok"}), 300)
    family = psutil.Process(site.process.pid).children(recursive=True)
    assert len(family) >= 3
    os.killpg(site.process.pid, signal.SIGINT)
    assert site.process.wait(60) == 0
    wait_for(lambda: have_ended(family))
    assert site.log.read_text() == f"Cardsite is at {site.url}/ (Ctrl-C stops it)\n"


@pytest.mark.servers
@pytest.mark.parametrize("whom", [os.killpg, os.kill], ids=["group", "parent"])
def test_closing_the_terminal_leaves_nothing_running(new_site, whom):
    site = new_site(worker=True).start()
    wait_for(lambda: health(site)[1]["worker"] == "ok", 300)
    family = psutil.Process(site.process.pid).children(recursive=True)
    whom(site.process.pid, signal.SIGHUP)
    assert site.process.wait(60) == 0
    wait_for(lambda: have_ended(family))
    assert site.log.read_text() == f"Cardsite is at {site.url}/ (Ctrl-C stops it)\n"


@pytest.mark.servers
def test_under_nohup_a_closed_terminal_changes_nothing(new_site):
    site = new_site(worker=True)
    site.command = ["nohup", *site.command]
    seat = seat_at(site.start())
    family = psutil.Process(site.process.pid).children(recursive=True)
    os.killpg(site.process.pid, signal.SIGHUP)
    assert seat.play(hint(seat)).state["version"] == "1"
    assert not any(have_ended([each]) for each in family)


@pytest.mark.servers
def test_killing_only_the_parent_ends_the_children_and_it_starts_again_at_once(new_site):
    site = new_site("--processes", "2", worker=True).start()
    seat = seat_at(site).play("2a 2b")
    family = psutil.Process(site.process.pid).children(recursive=True)
    site.process.kill()
    wait_for(lambda: have_ended(family))
    site.start()
    assert seat.play("2c").state["version"] == "3"


@pytest.mark.slow
def test_every_acknowledged_move_survives_a_killed_server(new_site):
    site = new_site().start()
    with Crowd([site], 4) as crowd:
        crowd.wait_for_moves()
        site.kill()
        crowd.wait_for_failures()
        site.start()
        crowd.wait_for_moves()
    crowd.check(games_of(site))


@pytest.mark.servers
def test_two_that_start_together_on_one_folder_are_one_site(new_site, tmp_path):
    started = together(*(new_site(CARDSITE_DATA_DIR=str(tmp_path)) for _ in range(2)))
    assert seat_at(*started).play("2a 2b 2c").state["version"] == "3"


def test_a_busy_port_is_named(new_site):
    site = new_site()
    with socket.create_server(("127.0.0.1", site.port)):
        assert f"Port {site.port} is in use" in refusal(site)


def test_an_unwritable_directory_is_named(new_site, tmp_path):
    # Root may write in any folder, but not beneath a file.
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "data"
    assert f"Cannot write to {folder}" in refusal(new_site(CARDSITE_DATA_DIR=str(folder)))


def test_a_damaged_database_is_left_as_it_is(new_site):
    site = new_site()
    (database := site.data_dir / "cardsite.sqlite3").write_text("no database " * 50)
    assert "file is not a database" in refusal(site)
    assert database.read_text() == "no database " * 50


def test_serving_beyond_loopback_says_what_to_set(new_site):
    assert "set CARDSITE_ALLOWED_HOSTS" in refusal(new_site(), "--host", "0.0.0.0")


def test_a_bad_setting_is_one_line(new_site):
    words = refusal(new_site(REDIS_URL="redis://:hunter2/hunter2@127.0.0.1:1/0"))
    assert "REDIS_URL must look like" in words
    assert "hunter2" not in words


@pytest.mark.servers
def test_manage_py_works_as_in_any_project(new_site):
    site = new_site(CARDSITE_DEBUG="1")
    site.command = MANAGE
    assert "no issues" in site.run("check")
    assert "No changes detected" in site.run("makemigrations", "--check")
    site.run("migrate")
    site.launch("runserver", "--noreload", f"127.0.0.1:{site.port}")
    assert seat_at(site).play("2a").state["version"] == "1"
    assert Remote(site.url).get("/static/common/site.css").status_code == 200
