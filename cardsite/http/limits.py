"""Enforces the limits that routes declare: see games.views.common.limits."""

import math
from collections.abc import Callable
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.words import together
from games.views.common.limits import MEGABYTE, Limit, View, content_length, limit_of
from games.views.common.problems import problem_page
from games.views.common.visitor import GUEST_COOKIE

from .allowances import Allowances
from .proxy import client_address


class LimitMiddleware(MiddlewareMixin):
    """Refuses before the body or the database is read. It must come before the CSRF check, which reads."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        super().__init__(get_response)
        self.allowances = Allowances(settings.REDIS_URL)

    def process_view(self, request: HttpRequest, view: View, *_arguments: Any) -> HttpResponse | None:
        route = limit_of(view)
        if request.method not in route.methods:
            return None
        if content_length(request.META) > route.limit.megabytes * MEGABYTE:
            cause = _("That is over {most} MB, which is too much to send here. Send less.")
            return problem_page(request, 413, cause.format(most=route.limit.megabytes))
        return self._spend(request, route.instead(request) or route.limit)

    def _spend(self, request: HttpRequest, limit: Limit) -> HttpResponse | None:
        spenders = [(True, client_address(request), limit.per_address)]
        # The player comes first, so that one who is being refused uses up nothing of the neighbours'.
        if cookie := request.COOKIES.get(settings.SESSION_COOKIE_NAME) or request.COOKIES.get(GUEST_COOKIE):
            spenders.insert(0, (False, sha256(cookie.encode()).hexdigest()[:20], limit.per_player))
        for is_shared, key, allowance in spenders:
            if wait := math.ceil(self.allowances.spend(f"{limit.what}:{key}", allowance, limit.period)):
                shared = [_("Everyone on your network shares this limit.")] * is_shared
                again = ngettext("Try again in {count} second.", "Try again in {count} seconds.", wait)
                cause = together([limit.refusal, *shared, again.format(count=wait)])
                return problem_page(request, 429, str(cause), {"Retry-After": str(wait)})
        return None
