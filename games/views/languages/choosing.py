"""Which language a visitor reads: the one that they chose, or else their browser's.

The choice is a cookie, so that no request reads the database for it. An account keeps a copy, which each
sign-in hands to its browser.
"""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games import players
from games.players import preferences
from games.views.common.late_forms import same_visitor
from games.views.common.problems import Problem
from games.views.common.visitor import GUEST_MEMORY, player_of

AS_THE_BROWSER = "auto"
_NEW_CHOICE = "cardsite.language"  # a key of request.META, which no client can set


class LanguageMiddleware:
    """Unlike Django's own, it leaves no language active after the reply, and varies by the cookie too."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        language = translation.get_language_from_request(request)
        translation.activate(language)
        try:
            response = self.get_response(request)
        finally:
            translation.deactivate()
        # What is kept for ever has its language, if any, in its address.
        if "immutable" not in response.get("Cache-Control", ""):
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
            response.setdefault("Content-Language", language)
        if choice := request.META.get(_NEW_CHOICE):
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME,
                choice,
                max_age=0 if choice == AS_THE_BROWSER else GUEST_MEMORY,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@same_visitor
def language_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        context = {"languages": settings.LANGUAGES, "chosen": _chosen(request), "back": _came_from(request)}
        return render(request, "languages/language.html", context)
    choice, back = request.POST.get("language", ""), request.POST.get("next", "")
    if choice not in (AS_THE_BROWSER, *dict(settings.LANGUAGES)):
        raise Problem(400, _("That language is not on offer."))
    request.META[_NEW_CHOICE] = choice
    if request.user.is_authenticated:
        preferences.save(player_of(request), {"language": choice})
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_ours else "lobby")


def follow_account(request: HttpRequest, user: User, **_signal: Any) -> None:
    """At sign-in the browser takes the account's choice. An account with none takes the browser's."""
    player = players.find(user_id=user.pk)
    if kept := player.preferences.get("language"):
        request.META[_NEW_CHOICE] = kept
    elif (chosen := _chosen(request)) != AS_THE_BROWSER:
        preferences.save(player, {"language": chosen})


def _chosen(request: HttpRequest) -> str:
    sent = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return sent if sent in dict(settings.LANGUAGES) else AS_THE_BROWSER


def _came_from(request: HttpRequest) -> str:
    referrer = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(referrer, request.get_host()):
        return ""
    address = urlsplit(referrer)._replace(scheme="", netloc="")
    return "" if address.path == reverse("language") else address.geturl()
