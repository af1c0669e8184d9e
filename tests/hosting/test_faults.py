"""A real server whose SQLite is locked, out of room or lost."""

import json
import sqlite3
from contextlib import closing

import psutil
import pytest
from django.db import OperationalError, connection

from tests.hosting.remote import seat_at
from tests.seat import Seat
from tests.server import Site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("node"), "--no-worker") as site:
        yield site


def expect_not_saved(seat, move, cause):
    before = seat.piles
    reply = seat.post(move=move)
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "5")
    assert "Not saved" in seat.html
    assert cause in seat.html
    assert seat.read(seat.client.get(seat.state["url"])).status_code == 200
    assert seat.piles == before


@pytest.mark.slow
def test_a_locked_database_says_not_saved(site):
    seat = seat_at(site).play("2a")
    with closing(sqlite3.connect(site.data_dir / "cardsite.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        expect_not_saved(seat, "2b", "database is busy")
    assert seat.play("2b").state["version"] == "2"
    entry = json.loads(site.log.read_text().splitlines()[-1])
    assert (entry["message"], entry["status"]) == ("Database fault: database is locked", 503)


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="Only Linux can limit a running process.")
def test_a_disk_that_takes_no_more_says_not_saved(site):
    seat = seat_at(site).play("2a")
    [server] = psutil.Process(site.process.pid).children()
    usual = server.rlimit(psutil.RLIMIT_FSIZE)
    server.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    try:
        expect_not_saved(seat, "2b", "disk is full")
    finally:
        server.rlimit(psutil.RLIMIT_FSIZE, usual)
    assert seat.play("2b").state["version"] == "2"


def test_a_lost_database_fails_the_health_check_and_is_explained_on_pages(db, client):
    def lost(*_):
        raise OperationalError("gone")

    seat = Seat().play("2a")
    with connection.execute_wrapper(lost):
        assert client.get("/healthz").status_code == 503
        page = seat.client.get("/games/")
    assert page.status_code == 503
    assert "The site cannot reach its database" in page.text
    assert client.get("/healthz").status_code == 200
