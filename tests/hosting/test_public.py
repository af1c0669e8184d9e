"""HTTPS, metrics, and the manual's examples."""

import os
import re
import signal
import ssl
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from cardsite.config.databases import LOCK_WAIT_SECONDS
from tests.coach.asking import ask
from tests.hosting.manual import ROOT, example
from tests.hosting.remote import Remote, health, hint, seat_at, together, undo_or_redo
from tests.hosting.services import Service, program
from tests.seat import Seat
from tests.server import free_port, wait_for


class Nginx(Service):
    """The manual's file, but for its ports and certificate."""

    def __init__(self, *sites):
        super().__init__()
        self.plain_port, self.certificate = free_port(), self.folder / "fullchain.pem"
        options = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        command = [program("openssl"), *options.split(), "-keyout", "privkey.pem", "-out", self.certificate]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        changes = {
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "server 127.0.0.1:8000;": "".join(f"server 127.0.0.1:{site.port};" for site in sites),
            "/etc/ssl/cardsite": self.folder,
        }
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        http = f"access_log off; {folders}\n{example('upstream', changes)}"
        (self.folder / "conf").write_text(
            f"daemon off; master_process off; pid pid; events {{}} http {{ {http} }}"
        )

    def command(self):
        return [program("nginx"), "-p", self.folder, "-c", "conf", "-e", "stderr"]


def samples(site):
    families = text_string_to_metric_families(Remote(site.url).get("/metrics").text)
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


def test_the_check_for_deployment_is_clean(new_site):
    site = new_site(
        CARDSITE_HTTPS="1", CARDSITE_ALLOWED_HOSTS="cards.example.org", DJANGO_ALLOW_ASYNC_UNSAFE=""
    )
    assert "no issues (0 silenced)" in site.run("manage", "check", "--deploy", "--fail-level", "WARNING")


def test_metrics_are_off_unless_switched_on(db, client):
    assert client.get("/metrics", follow=True).status_code == 404


@pytest.mark.servers
def test_metrics_count_for_all_of_a_nodes_processes(new_site):
    site = new_site("--processes", "2", CARDSITE_METRICS="1").start()
    seat = seat_at(site).play("2a" + " undo redo" * 10)
    seat.post(move="2a")
    for found in (samples(site) for _ in range(5)):
        assert found["cardsite_move_seconds_count",] == 22
        assert found["cardsite_replies_total", "422"] == 1
        assert found["cardsite_queue_depth",] == found["cardsite_workers",] == 0
        assert found["cardsite_verdicts", "winnable"] == 0
    assert seat.client.get("/metrics", {"X-Forwarded-For": "192.0.2.7"}).status_code == 404


@pytest.mark.servers
def test_the_metrics_and_the_health_check_follow_a_worker_and_its_questions(new_site):
    site = new_site(CARDSITE_METRICS="1").start()
    worker, seat = new_site(CARDSITE_DATA_DIR=str(site.data_dir)).spawn("worker"), seat_at(site)
    wait_for(lambda: ask(seat)["state"] != "away", 300)
    hint(seat)
    found = samples(site)
    assert (found["cardsite_workers",], found["cardsite_queue_depth",]) == (1, 0)
    assert found["cardsite_verdicts", "winnable"] >= 1

    worker.kill()
    seat = seat_at(site, path="/freecell/1/")
    assert ask(seat)["state"] == "waiting"
    wait_for(lambda: health(site) == (200, {"database": "ok", "worker": "missing"}))
    found = samples(site)
    assert (found["cardsite_workers",], found["cardsite_queue_depth",]) == (0, 1)
    worker.spawn("worker")
    wait_for(lambda: "move" in ask(seat, method="get"), 300)
    assert samples(site)["cardsite_queue_depth",] == 0


def test_nginx_waits_longer_than_the_database_and_less_than_the_page():
    script = (ROOT / "static" / "common" / "posting.js").read_text()
    page = int(re.search(r"GIVE_UP_AFTER = (\d+)", script)[1]) / 1000
    connect, send, read = (
        int(re.search(rf"proxy_{name}_timeout (\d+)s", example("upstream"))[1])
        for name in ("connect", "send", "read")
    )
    assert read > LOCK_WAIT_SECONDS
    assert connect + max(send, read) < page


@pytest.mark.servers
def test_the_nginx_example_passes_over_a_hung_node(new_site, tmp_path):
    shared = {"CARDSITE_HTTPS": "1", "CARDSITE_DATA_DIR": str(tmp_path)}
    nodes = together(new_site(**shared), new_site(**shared))
    with Nginx(*nodes) as nginx:
        tls = ssl.create_default_context(cafile=nginx.certificate)
        seat = Seat(client=Remote(f"https://127.0.0.1:{nginx.port}", tls=tls)).play("2a")
        os.killpg(nodes[0].process.pid, signal.SIGSTOP)
        statuses = [undo_or_redo(seat).status_code for _ in range(20)]
    assert set(statuses) == {200, 504}
    # Taking turns, the hung node would have had ten.
    assert statuses.count(504) < 5


@pytest.mark.servers
def test_the_nginx_example_serves_a_game_over_https(new_site):
    site = new_site(CARDSITE_HTTPS="1", CARDSITE_METRICS="1").start()
    with Nginx(site) as nginx:
        tls = ssl.create_default_context(cafile=nginx.certificate)
        browser = Remote(f"https://127.0.0.1:{nginx.port}", tls=tls, headers={"X-Forwarded-For": "192.0.2.7"})
        headers = Seat(client=browser).play("2a 2b").response.headers
        assert "max-age=31536000" in headers["Strict-Transport-Security"]
        assert "default-src 'self'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert {cookie.name: cookie.secure for cookie in browser.jar} == {"guest": True, "csrftoken": True}
        assert browser.get("/metrics").status_code == 404
        browser.post("/account/sign-in/", {"username": "Ada", "password": "wrong"})
        assert (
            site.shell("from axes.models import *; print(AccessAttempt.objects.get().ip_address)")
            == "127.0.0.1"
        )
        for port in (nginx.plain_port, site.port):
            assert redirection(port, "/games/?page=2").startswith("https://127.0.0.1")
    assert ("cardsite_move_seconds_count",) in samples(site)


def redirection(port, path):
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", path)
        return connection.getresponse().headers["Location"]


@pytest.mark.servers
def test_systemd_accepts_the_example_unit(tmp_path):
    unit = tmp_path / "cardsite.service"
    unit.write_text(example("[Unit]", {"/opt/cardsite/bin": Path(sys.executable).parent}))
    done = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True, text=True)
    assert (done.returncode, "cardsite" in done.stderr) == (0, False), done.stderr
