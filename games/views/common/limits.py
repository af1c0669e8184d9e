"""How often and how much a visitor may send. A route declares its limit with `limited`.

cardsite.http.limits enforces them, and docs/hosting.md repeats the table.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext_lazy as _

View = Callable[..., HttpResponseBase]

MEGABYTE = 2**20
TEN_MINUTES, HOUR = timedelta(minutes=10), timedelta(hours=1)


@dataclass
class Limit:
    """An allowance may be spent at once, and comes back evenly over the period."""

    what: str  # routes that use one name share one allowance
    refusal: object
    per_player: int
    per_address: int  # a school may be behind one
    period: timedelta
    megabytes: int = 1


MOVES = Limit("moves", _("Too many moves."), 10_000, 200_000, TEN_MINUTES)
NEW_GAMES = Limit("new games", _("Too many new games."), 2_000, 20_000, HOUR)
HINTS = Limit("questions for the coach", _("Too many questions for the coach."), 5_000, 100_000, TEN_MINUTES)
SOLVES = Limit("solves", _("Too many deals to solve."), 1_000, 10_000, HOUR)
# Percent-encoding can treble pasted text. The pages explain their own, lower limits.
UPLOADS = Limit("uploads", _("Too many uploads."), 1_500, 15_000, HOUR, megabytes=32)
SIGN_UPS = Limit("sign-ups", _("Too many sign-ups."), 60, 600, HOUR)
# Checking a password is slow on purpose.
PASSWORDS = Limit("tries of a password", _("Too many tries of a password."), 300, 3_000, HOUR)
MAILS = Limit("requests for mail", _("Too many requests for mail."), 20, 100, HOUR)
DOWNLOADS = Limit("downloads", _("Too many downloads."), 30, 300, HOUR)
NEW_ROOMS = Limit("new race rooms", _("Too many new race rooms."), 60, 600, HOUR)
OTHER_POSTS = Limit("changes", _("Too many changes."), 2_000, 40_000, HOUR)


@dataclass(frozen=True)
class RouteLimit:
    limit: Limit
    methods: Collection[str] = ("POST",)
    # Picks another allowance by what was posted. It is called once the size has passed `limit`.
    instead: Callable[[HttpRequest], Limit | None] = lambda request: None


def limited(view: View, limit: Limit, **details: Any) -> View:
    """The view under a limit, for `path`. The details are those of RouteLimit."""

    @wraps(view)
    def limited_view(*args: Any, **kwargs: Any) -> HttpResponseBase:
        return view(*args, **kwargs)

    vars(limited_view)["route_limit"] = RouteLimit(limit, **details)
    return limited_view


def limit_of(view: View) -> RouteLimit:
    """A route that declares no limit gets the one for other posts."""
    return getattr(view, "route_limit", None) or RouteLimit(OTHER_POSTS)


def content_length(environ: dict[str, Any]) -> int:
    """As Django reads it: a length that is no number means no body."""
    try:
        return int(environ["CONTENT_LENGTH"])
    except (KeyError, ValueError):
        return 0
