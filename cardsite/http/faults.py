"""What a visitor is told when the database is lost, locked or out of room."""

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.log import log_response

from games.views.common.problems import TITLES, problem_page

FULL = "the server's disk is full or failing"
BUSY = "the site's database is busy"
LOST = "the site cannot reach its database"
# SQLite's primary result codes, and PostgreSQL's SQLSTATEs.
CAUSES = {5: BUSY, 6: BUSY, 10: FULL, 13: FULL, "40P01": BUSY, "55P03": BUSY, "53100": FULL, "58030": FULL}


def cause_of(error: Exception) -> str:
    original = error.__cause__
    code = getattr(original, "sqlstate", None) or getattr(original, "sqlite_errorcode", 0) & 0xFF
    return CAUSES.get(code, LOST)


class DatabaseFaultMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, (OperationalError, InterfaceError)):
            return None
        title = TITLES[503] if request.method == "POST" else "Back shortly"
        words = f"{title}: {cause_of(error)}. Games stand as they were last saved. Try again in a moment."
        response = problem_page(request, 503, words, {"Retry-After": "5"}, title)
        log_response("Database fault: %s", str(error), response=response, request=request)
        return response
