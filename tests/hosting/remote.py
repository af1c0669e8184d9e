"""A browser's side of HTTP, shaped like Django's test client, so that a Seat can sit at a real server."""

import json
import re
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from itertools import cycle
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlencode

from tests.seat import Seat
from tests.server import wait_for

# The solver may have to be compiled first, on a busy machine.
HINT_PATIENCE_SECONDS = 900


class Remote:
    """Given several addresses it asks each in turn, as a load balancer would."""

    def __init__(self, *urls, tls=None, headers=None):
        self.turn_to(*urls)
        self.jar, self.headers = CookieJar(), headers or {}
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPCookieProcessor(self.jar),
            urllib.request.HTTPSHandler(context=tls),
        )

    def turn_to(self, *urls):
        self.urls = cycle(urls)

    def get(self, path, headers=None):
        return self._send(path, None, headers or {})

    def post(self, path, data=None, headers=None):
        return self._send(path, urlencode(data or {}).encode(), headers or {})

    def _send(self, path, body, headers):
        url = next(self.urls)
        token = next((cookie.value for cookie in self.jar if cookie.name == "csrftoken"), "")
        usual = {"Origin": url, "X-CSRFToken": token}
        request = urllib.request.Request(url + path, body, usual | self.headers | headers)
        try:
            reply = self.opener.open(request, timeout=120)
        except HTTPError as refusal:
            reply = refusal
        with reply:
            content = reply.read()
        return SimpleNamespace(
            status_code=reply.status,
            headers=reply.headers,
            content=content,
            text=content.decode(errors="replace"),  # pictures are fetched too
            url=reply.url,
        )


def seat_at(*sites, path="/freecell/617/"):
    return Seat(path, Remote(*(site.url for site in sites)))


def together(*sites):
    """Start these sites at the same moment."""
    with ThreadPoolExecutor() as threads:
        return list(threads.map(lambda site: site.start(), sites))


def health(site):
    reply = Remote(site.url).get("/healthz")
    return reply.status_code, json.loads(reply.text)


def hint(seat):
    """The coach's move in a numbered deal. It asks again while no worker has reported."""
    url, as_htmx = seat.state["url"], {"HX-Request": "true"}
    _, variant, number, _ = url.split("/")
    url = f"{url}coach/" if variant == "games" else f"/coach/{variant}/number/{number}/"
    state = None

    def answer():
        nonlocal state
        ask = seat.client.get if state == "waiting" else seat.client.post
        text = ask(url, headers=as_htmx).text
        state = re.search(r'data-state="(\w+)"', text)[1]
        assert state in ("winnable", "waiting", "away"), text
        return re.search(r'data-move="(\w+)"', text)

    return wait_for(answer, HINT_PATIENCE_SECONDS)[1]


def undo_or_redo(seat):
    """One more change to a game in which one move has been made."""
    return seat.post(do="undo" if int(seat.state["version"]) % 2 else "redo")
