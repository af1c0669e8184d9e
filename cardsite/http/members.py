"""Closes a members-only site: see games.views.about.members."""

from typing import Any

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse

from games.views.about.members import refusal

from .faults import DatabaseFaultMiddleware


class MembersOnlyMiddleware(DatabaseFaultMiddleware):
    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        try:
            return refusal(request) if settings.MEMBERS_ONLY else None
        except Error as error:
            # Django reports only the faults of views, and this is the request's first query.
            if page := self.process_exception(request, error):
                return page
            raise
