"""Real servers and workers."""

import os
import signal
import subprocess
from pathlib import Path

import pytest

from tests.coach.asking import ask
from tests.coach.stored import value
from tests.hosting.remote import seat_at
from tests.server import CARDSITE, Site, wait_for

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not Path("/proc/self/maps").exists(), reason="Processes are found in /proc."),
]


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


def settled(seat):
    return wait_for(lambda: (reply := ask(seat, method="get"))["state"] != "waiting" and reply, seconds=180)


def test_the_answer_comes_though_the_worker_is_killed_in_mid_search(tmp_path):
    with Site(tmp_path) as site:
        leader, seat = site.process.pid, seat_at(site)
        assert ask(seat)["state"] == "waiting"
        assert settled(seat)["state"] == "winnable"

        # This deal takes long enough for its search to be caught in the act.
        seat, job = (
            seat_at(site, path="/forty-thieves/1/"),
            "select {} from games_job where variant like 'forty%'",
        )
        ask(seat)
        wait_for(lambda: value(site, job.format("queue != 'brief'")), seconds=180)
        for process in filter(has_numba, group_of(leader)):
            os.kill(process, signal.SIGKILL)
        assert value(site, job.format("state")) == "open"
        assert "move" in settled(seat)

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
