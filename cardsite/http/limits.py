"""How often and how much a visitor may send. docs/hosting.md repeats the table."""

import math
from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.utils.deprecation import MiddlewareMixin

from games.views.common.problems import problem_page
from games.views.common.visitor import GUEST_COOKIE

from .allowances import Allowances
from .proxy import client_address

MEGABYTE = 2**20
TEN_MINUTES, HOUR = timedelta(minutes=10), timedelta(hours=1)


class Limit(NamedTuple):
    """An allowance may be spent at once, and comes back evenly over the period."""

    what: str
    per_player: int
    per_address: int  # a school may be behind one
    period: timedelta
    megabytes: int = 1


MOVES = Limit("moves", 10_000, 200_000, TEN_MINUTES)
NEW_GAMES = Limit("new games", 2_000, 20_000, HOUR)
HINTS = Limit("questions for the coach", 5_000, 100_000, TEN_MINUTES)
SOLVES = Limit("solves", 1_000, 10_000, HOUR)
# Percent-encoding can treble pasted text. The pages explain their own, lower limits.
UPLOADS = Limit("uploads", 1_500, 15_000, HOUR, megabytes=32)
SIGN_UPS = Limit("sign-ups", 60, 600, HOUR)
# Checking a password is slow on purpose.
PASSWORDS = Limit("tries of a password", 300, 3_000, HOUR)
MAILS = Limit("requests for mail", 20, 100, HOUR)
DOWNLOADS = Limit("downloads", 30, 300, HOUR)
OTHER_POSTS = Limit("changes", 2_000, 40_000, HOUR)

DEAL_ROUTES = ("deal-number", "deal-shuffle", "deal-custom")
TABLE_ROUTES = ("game", *DEAL_ROUTES)
LIMITS = {
    (route, method): limit
    for limit, method, routes in [
        (MOVES, "POST", [*TABLE_ROUTES, "step-through"]),
        (NEW_GAMES, "POST", ["play-deck"]),
        (UPLOADS, "POST", ["decks", "boards", "export"]),
        (HINTS, "POST", ["coach", "coach-at-deal"]),
        (SOLVES, "POST", ["solve", "solution", "review"]),
        (SIGN_UPS, "POST", ["sign-up"]),
        (PASSWORDS, "POST", ["sign-in", "change-password", "reset-password", "change-email", "delete-data"]),
        (MAILS, "POST", ["ask-for-reset"]),
        (DOWNLOADS, "GET", ["download-data"]),
        (DOWNLOADS, "HEAD", ["download-data"]),
    ]
    for route in routes
}


class LimitMiddleware(MiddlewareMixin):
    """Refuses before the body or the database is read. It must come before the CSRF check, which reads."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        super().__init__(get_response)
        self.allowances = Allowances(settings.REDIS_URL)

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        limit = LIMITS.get((route, str(request.method)), OTHER_POSTS if request.method == "POST" else None)
        if limit is None:
            return None
        if _length(request) > limit.megabytes * MEGABYTE:
            cause = f"That is over {limit.megabytes} MB, which is too much to send here. Send less."
            return problem_page(request, 413, cause)
        if route in DEAL_ROUTES and request.POST.get("version") == "0":
            limit = NEW_GAMES
        return self._spend(request, limit)

    def _spend(self, request: HttpRequest, limit: Limit) -> HttpResponse | None:
        spenders = [("your network", client_address(request), limit.per_address)]
        # The player comes first, so that one who is being refused uses up nothing of the neighbours'.
        if cookie := request.COOKIES.get(settings.SESSION_COOKIE_NAME) or request.COOKIES.get(GUEST_COOKIE):
            spenders.insert(0, ("you", sha256(cookie.encode()).hexdigest()[:20], limit.per_player))
        for whom, key, allowance in spenders:
            if wait := math.ceil(self.allowances.spend(f"{limit.what}:{key}", allowance, limit.period)):
                cause = f"Too many {limit.what} from {whom}. Try again in {wait} second{pluralize(wait)}."
                return problem_page(request, 429, cause, {"Retry-After": str(wait)})
        return None


def _length(request: HttpRequest) -> int:
    """As Django reads it: a length that is no number means no body."""
    try:
        return int(request.META["CONTENT_LENGTH"])
    except (KeyError, ValueError):
        return 0
