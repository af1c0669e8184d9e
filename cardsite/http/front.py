"""What stands between the server and Django, and keeps room for moves whatever else is slow.

The server gives each request a thread, which costs little while it waits. Here the request is taken in whole,
waits for its turn, and has its reply handed over whole, so that a slow link holds no turn.
"""

from collections.abc import Callable
from contextlib import closing
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.core.handlers.wsgi import get_path_info
from django.urls import Resolver404, resolve

from games.views.common.limits import MEGABYTE, MOVES, OTHER_POSTS, Limit, content_length, limit_of

from .turns import Connections, Line

# How many requests may run at once at tables, and how many at all other routes.
# cardsite.config.databases allows PostgreSQL's pool their sum.
MOST_RUNNING = 12
SPARE_AT_A_TABLE = 2


class Front:
    """A WSGI application around the site's."""

    def __init__(self, application: Callable[..., Any]) -> None:
        self.application = application
        self.lines: dict[tuple[str | None, bool], Line] = {}
        self.for_tables, self.for_pages = Connections(MOST_RUNNING), Connections(MOST_RUNNING)

    def __call__(self, environ: dict[str, Any], start_response: Callable[..., object]) -> list[bytes]:
        route, limit = _route(get_path_info(environ))
        is_table, key = limit is MOVES, (route, environ["REQUEST_METHOD"] == "POST")
        line = self.lines.get(key) or self.lines.setdefault(key, Line(SPARE_AT_A_TABLE if is_table else 0))
        with SpooledTemporaryFile(MEGABYTE) as body:
            length = content_length(environ)
            # One that is too large is left unread, for LimitMiddleware to refuse.
            if length <= limit.megabytes * MEGABYTE and not _copy(environ["wsgi.input"], body, length):
                start_response("400 Bad Request", [])
                return []
            environ["wsgi.input"] = body
            with (
                line.turn(environ.get("HTTP_COOKIE", "")),
                (self.for_tables if is_table else self.for_pages).lent(),
                closing(self.application(environ, start_response)) as response,
            ):
                return list(response)


def _route(path: str) -> tuple[str | None, Limit]:
    try:
        match = resolve(path)
    except Resolver404:  # static files, too
        return None, OTHER_POSTS
    return match.route, limit_of(match.func).limit


def _copy(source: IO[bytes], body: IO[bytes], length: int) -> bool:
    """Returns False if the sender left before all of it had come."""
    while length > 0 and (part := source.read(min(length, MEGABYTE))):
        length -= body.write(part)
    body.seek(0)
    return length <= 0
