"""What a visitor is told when the database is lost, locked, damaged or out of room."""

import sqlite3

from django.db import Error, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.log import log_response
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from cardsite.config.integrity import DAMAGE_CODES, error_code, note_damage
from cardsite.config.sqlite.base import DatabaseFileMissing
from games.engine.words import together
from games.views.common.problems import problem_page

FULL = gettext_noop("The server's disk is full or failing.")
BUSY = gettext_noop("The site's database is busy.")
LOST = gettext_noop("The site cannot reach its database.")
READ_ONLY = gettext_noop("The site may not write to its database.")
MISSING = gettext_noop("The site's database is missing.")
DAMAGED = gettext_noop("The site's database is damaged.")
LASTING = (READ_ONLY, MISSING, DAMAGED)
CAUSES: dict[int | str, str] = {
    **dict.fromkeys((sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, "40P01", "55P03"), BUSY),
    **dict.fromkeys((sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL, "53100", "58030"), FULL),
    **dict.fromkeys((sqlite3.SQLITE_READONLY, "25006"), READ_ONLY),
    **dict.fromkeys(DAMAGE_CODES, DAMAGED),
}


def cause_of(error: Exception) -> str | None:
    """None if the database is sound, and the fault lies in our query."""
    code = error_code(error.__cause__)
    if isinstance(error, DatabaseFileMissing):
        return MISSING
    if code == sqlite3.SQLITE_ERROR:
        return MISSING if str(error).startswith("no such table") else None
    if code in CAUSES:
        return CAUSES[code]
    is_over_a_limit = isinstance(code, str) and code.startswith("54")
    return LOST if isinstance(error, (OperationalError, InterfaceError)) and not is_over_a_limit else None


class DatabaseFaultMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Error) or not (cause := cause_of(error)):
            return None
        if cause == DAMAGED:
            note_damage()
        if request.method == "POST":
            title = _("Not saved")
        else:
            title = _("Out of order") if cause in LASTING else _("Back shortly")
        sentences = [_("Not saved.")] * (request.method == "POST") + [_(cause)]
        if cause in (FULL, BUSY):
            sentences.append(_("Games stand as they were last saved."))
        sentences.append(
            _("The site's owner must put that right.") if cause in LASTING else _("Try again in a moment.")
        )
        response = problem_page(request, 503, str(together(sentences)), {"Retry-After": "5"}, title)
        log_response("Database fault: %s", str(error), response=response, request=request)
        return response
