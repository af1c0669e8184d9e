"""Nobody waits for somebody else. The times are in tests.benchmarks.nobody_waits."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import count
from threading import Event

import pytest
from django.db import connections

from cardsite.http import front, turns
from tests.hosting.remote import seat_at
from tests.hosting.stalling import half_a_post, many_gets, stalled
from tests.server import wait_for

MOVE = "/games/abc/"
PAGES = ["/decks/", "/boards/", "/solve/", "/account/sign-in/", "/account/sign-up/", "/settings/", "/admin/"]


class Server(ThreadPoolExecutor):
    """The front, before a site in which a body of "slow" takes until the test lets it go."""

    def __init__(self):
        super().__init__(100)
        self.front, self.visitors = front.Front(self.site), count()
        self.let_go, self.held, self.connections = Event(), [], []

    def site(self, environ, start_response):
        self.connections.append(connections["default"])
        if (body := environ["wsgi.input"].read()) == b"slow":
            self.held.append(environ["PATH_INFO"])
            self.let_go.wait()
        elif body == b"fail":
            raise RuntimeError
        start_response("200 OK", [])
        yield body

    def post(self, path, body=b"quick", visitor=None, length=None):
        environ = {
            "REQUEST_METHOD": "POST",
            "PATH_INFO": path,
            "CONTENT_LENGTH": length or len(body),
            "HTTP_COOKIE": visitor or f"guest={next(self.visitors)}",
            "wsgi.input": BytesIO(body),
        }
        return self.submit(self.front, environ, lambda *_: None)

    def hold(self, paths, running, **details):
        requests = [self.post(path, b"slow", **details) for path in paths]
        wait_for(lambda: len(self.held) >= running)
        return requests

    def answers(self, path):
        return self.post(path).result(30) == [b"quick"]


@pytest.fixture
def server():
    with Server() as server:
        yield server
        server.let_go.set()


def test_a_crowd_at_a_slow_route_holds_up_no_other_and_all_are_answered(server):
    crowd = server.hold(["/account/sign-in/"] * 30, running=2)
    assert all(map(server.answers, [MOVE, "/decks/", "/static/site.css"]))
    assert len(server.held) == 2
    server.let_go.set()
    assert [each.result(30) for each in crowd] == [[b"slow"]] * 30


def test_moves_have_room_when_many_routes_are_slow_at_once(server):
    server.hold(PAGES * 3, running=front.MOST_RUNNING)
    assert all(map(server.answers, [MOVE, "/freecell/617/", "/puzzles/1/"]))
    assert len(server.held) == len({id(each) for each in server.connections[:-3]}) == front.MOST_RUNNING


@pytest.mark.parametrize("path", [MOVE, "/decks/"])
def test_one_visitor_cannot_fill_a_route(server, path):
    server.hold([path] * 6, running=1, visitor="guest=ada")
    assert server.answers(path)
    assert len(server.held) == 1


def test_a_move_passes_slow_ones_at_other_tables(server):
    server.hold([MOVE] * 3, running=3)
    assert server.answers(MOVE)


def test_only_two_moves_run_at_once_while_none_is_slow(monkeypatch):
    line = turns.Line(spare=2)
    monkeypatch.setattr(turns, "monotonic", lambda: 0)
    with line.turn("ada"), line.turn("ben"):
        assert not line._has_room()


def test_a_failure_gives_back_its_turn_and_its_connection(server):
    for _ in range(2 * front.MOST_RUNNING):
        assert isinstance(server.post(MOVE, b"fail", "guest=ada").exception(30), RuntimeError)
    assert server.answers(MOVE)
    assert len({id(each) for each in server.connections}) == 1


def test_a_post_reaches_the_site_whole_or_not_at_all(server):
    large = b"1 " * 2**20
    assert server.post("/decks/", large).result(30) == [large]
    assert server.post(MOVE, large).result(30) == [b""]  # over the route's limit
    assert server.post(MOVE, b"move=2", length=7).result(30) == []
    assert len(server.connections) == 2


@pytest.mark.slow
def test_a_real_server_plays_on_beside_stalled_senders_and_readers(new_site):
    site = new_site().start()
    seat = seat_at(site)
    with (
        stalled(site, 50, half_a_post("/freecell/617/")) as posts,
        stalled(site, 3, many_gets("/static/admin/js/vendor/jquery/jquery.js", 40)),
    ):
        assert seat.play("2a 2b").state["version"] == "2"
        posts[0].sendall(b"&version=0")
        assert posts[0].recv(12) == b"HTTP/1.1 302"
    assert seat.play("2c").state["version"] == "3"
    assert site.log.read_text().count("\n") == 1
