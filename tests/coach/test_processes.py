"""Real servers and workers."""

import os
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from tests.coach.asking import ask
from tests.hosting.remote import seat_at
from tests.server import CARDSITE, Site, wait_for

pytestmark = pytest.mark.skipif(not Path("/proc/self/maps").exists(), reason="Processes are found in /proc.")


def group_of(leader):
    """The living processes of a group, each with its niceness."""
    found = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = path.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        if int(fields[2]) == leader and fields[0] != "Z":
            found[int(path.parent.name)] = int(fields[16])
    return found


def has_numba(pid):
    return "numba" in Path(f"/proc/{pid}/maps").read_text()


def value(site, query):
    with closing(sqlite3.connect(site.data_dir / "cardsite.sqlite3")) as database:
        return (database.execute(query).fetchone() or [None])[0]


def settled(seat):
    return wait_for(lambda: (reply := ask(seat, method="get"))["state"] != "waiting" and reply, seconds=180)


def test_the_answer_comes_though_the_worker_is_killed_in_mid_search(tmp_path):
    with Site(tmp_path) as site:
        leader, seat = site.process.pid, seat_at(site)
        assert ask(seat)["state"] == "waiting"
        assert settled(seat)["state"] == "winnable"

        # A proof of this deal takes long enough to be caught in the act.
        url = seat.client.post("/solve/", {"game": "forty-thieves", "number": "1"}).url.removeprefix(site.url)
        wait_for(lambda: value(site, "select tries from games_job where kind = 'solve'"))
        searching = {pid: nice for pid, nice in group_of(leader).items() if has_numba(pid)}
        assert leader not in searching
        assert len(searching) <= 2
        os.kill(min(searching, key=lambda pid: (searching[pid], pid)), signal.SIGKILL)
        assert value(site, "select state from games_job where kind = 'solve'") == "open"
        wait_for(lambda: "<h2>Solving" not in seat.client.get(url).text, seconds=180)
        assert value(site, "select state || tries from games_job where kind = 'solve'") == "done2"

        site.process.kill()
        wait_for(lambda: not group_of(leader), seconds=20)


def test_a_worker_that_runs_alone_answers_and_leaves_nothing_after_ctrl_c(tmp_path):
    with Site(tmp_path, "--no-worker") as site:
        seat = seat_at(site)
        assert ask(seat)["state"] == "away"
        worker = subprocess.Popen(
            [*CARDSITE, "worker"], env=site.environment, stderr=subprocess.PIPE, start_new_session=True
        )
        try:
            wait_for(lambda: ask(seat)["state"] != "away")
            assert settled(seat)["state"] == "winnable"
            assert not any(map(has_numba, group_of(site.process.pid)))
        finally:
            os.killpg(worker.pid, signal.SIGINT)
        assert (worker.communicate(timeout=20)[1], worker.returncode) == (b"", 0)
        wait_for(lambda: not group_of(worker.pid), seconds=20)
        assert ask(seat.play("3a 4b 5c"))["state"] == "away"
