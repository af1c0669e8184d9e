"""Stopping and starting the clock for a browser that runs no scripts, and so cannot say that it has left."""

from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.http import HttpResponse

from games import play
from games.models import Game
from games.views.common.addresses import own_game
from games.views.common.htmx import HtmxRequest
from games.views.common.problems import Problem

# Holds the key of the game whose table that browser last showed.
COOKIE = "table"
# A key of request.META, which no client can set.
_SHOWN = "cardsite.table"


def note_table(request: HtmxRequest, game: Game) -> None:
    """The reply is this game's page, or leads to it. If last played without scripts, its clock runs."""
    if game.watcher == play.NO_SCRIPTS and not game.is_over:
        play.come_back(game, play.NO_SCRIPTS)
        request.META[_SHOWN] = game.key


class LeavingMiddleware:
    """Stops the clock when that browser opens another page."""

    def __init__(self, get_response: Callable[[HtmxRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HtmxRequest) -> HttpResponse:
        response = self.get_response(request)
        before, shown = request.COOKIES.get(COOKIE), request.META.get(_SHOWN)
        if before == shown or not (shown or _is_page(request, response)):
            return response
        if before:
            with suppress(Problem):
                play.leave(own_game(request, before), play.NO_SCRIPTS)
        if shown:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(COOKIE, shown, secure=secure, httponly=True, samesite="Lax")
        else:
            response.delete_cookie(COOKIE, samesite="Lax")
        return response


def _is_page(request: HtmxRequest, response: HttpResponse) -> bool:
    """Not a redirect, a download, or the error that a browser gets for an icon."""
    is_html = response.get("Content-Type", "").startswith("text/html")
    return is_html and response.status_code == 200 and not request.htmx
