"""The visitor's own day, from the cookie that static/common/local_time.js keeps. Without it, UTC's."""

import re
from collections.abc import Callable
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.models.daily import FURTHEST_EAST, FURTHEST_WEST

OFFSET_COOKIE = "utc-offset"  # in minutes east
_MINUTES = re.compile("-?[0-9]{1,3}")


class LocalTimeMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        sent = request.COOKIES.get(OFFSET_COOKIE, "0")
        if sent == "0" or not _MINUTES.fullmatch(sent):
            return self.get_response(request)
        offset = min(max(timedelta(minutes=int(sent)), FURTHEST_WEST), FURTHEST_EAST)
        with timezone.override(timezone.get_fixed_timezone(offset)):
            return self.get_response(request)
