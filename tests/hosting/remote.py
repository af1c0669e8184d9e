"""A browser's side of HTTP, shaped like Django's test client, so that a Seat can sit at a real server."""

import urllib.request
from http.cookiejar import CookieJar
from itertools import cycle
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlencode

from tests.seat import Seat


class Remote:
    """Given several addresses it asks each in turn, as a load balancer would."""

    def __init__(self, *urls, tls=None, headers=None):
        self.urls, self.jar, self.headers = cycle(urls), CookieJar(), headers or {}
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPCookieProcessor(self.jar),
            urllib.request.HTTPSHandler(context=tls),
        )

    def get(self, path, headers=None):
        return self._send(path, None, headers or {})

    def post(self, path, data=None, headers=None):
        token = {"X-CSRFToken": cookie.value for cookie in self.jar if cookie.name == "csrftoken"}
        return self._send(path, urlencode(data or {}).encode(), token | (headers or {}))

    def _send(self, path, body, headers):
        url = next(self.urls)
        request = urllib.request.Request(url + path, body, {"Origin": url} | self.headers | headers)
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
            text=content.decode(),
            url=reply.url,
        )


def seat_at(*sites, path="/freecell/617/"):
    return Seat(path, Remote(*(site.url for site in sites)))
