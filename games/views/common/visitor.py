"""Who is asking: the holder of an account, or a guest known by a cookie."""

import hashlib
import secrets
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from games import players
from games.engine.catalogue import GAMES
from games.models import Player
from games.players import preferences

from .late_forms import hidden_field

GUEST_COOKIE = "guest"
GUEST_MEMORY = timedelta(days=366)
# Keys of request.META, which no client can set.
_TOKEN, _PLAYER = "cardsite.guest", "cardsite.player"


def guest_key(request: HttpRequest) -> str:
    """The cookie is issued with the first page, so that two racing first moves make one guest."""
    if _TOKEN not in request.META:
        sent = request.COOKIES.get(GUEST_COOKIE, "")
        request.META[_TOKEN] = sent if len(sent) == 32 and sent.isalnum() else secrets.token_hex(16)
    return hashlib.sha256(request.META[_TOKEN].encode()).hexdigest()


def forget_guest(request: HttpRequest) -> None:
    """From this reply on, the browser is a new guest."""
    request.META[_TOKEN] = secrets.token_hex(16)
    reread_player(request)


def reread_player(request: HttpRequest) -> None:
    request.META.pop(_PLAYER, None)


def player_of(request: HttpRequest) -> Player:
    """The visitor's player. It is unsaved until `players.stored` is called."""
    if _PLAYER not in request.META:
        user_id = request.user.pk
        found = players.find(user_id=user_id) if user_id else players.find(guest_key=guest_key(request))
        request.META[_PLAYER] = found
    player: Player = request.META[_PLAYER]
    return player


def is_visitor(request: HttpRequest, player: Player) -> bool:
    """As `player == player_of(request)`, without reading the player again."""
    user_id = request.user.pk
    same = player.user_id == user_id if user_id else player.guest_key == guest_key(request)
    if same:
        request.META[_PLAYER] = player
    return same


def visitor_context(request: HttpRequest) -> dict[str, Any]:
    visitor: Any = SimpleLazyObject(lambda: player_of(request))
    return {
        "visitor": visitor,
        "preferences": lambda: preferences.of(visitor),
        "variants": GAMES.values(),
        "shown_to": lambda: hidden_field(request),
    }


class GuestCookieMiddleware:
    """Issues the guest's cookie, and renews it with each post."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        token, sent = request.META.get(_TOKEN), request.COOKIES.get(GUEST_COOKIE)
        # A post from another site arrives without the cookie, and must not replace it.
        if token and response.status_code != 403 and (token != sent or request.method == "POST"):
            response.set_cookie(
                GUEST_COOKIE,
                token,
                max_age=GUEST_MEMORY,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response
