"""Error pages. A view raises Problem, and the visitor is told the cause."""

from collections.abc import Mapping
from typing import cast

from django.core.exceptions import DisallowedHost, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.deals.policy import Withheld

from .htmx import HtmxRequest
from .uploads import too_many_outputs

TITLES = {
    400: gettext_lazy("That cannot be done"),
    403: gettext_lazy("Not allowed"),
    404: gettext_lazy("No such page"),
    413: gettext_lazy("Too large"),
    429: gettext_lazy("Too fast"),
    500: gettext_lazy("Something went wrong"),
    503: gettext_lazy("Not saved"),
}


class Problem(Exception):
    def __init__(self, status: int, cause: object, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(str(cause))
        self.status, self.headers = status, headers


def problem_page(
    request: HttpRequest,
    status: int,
    cause: str,
    headers: Mapping[str, str] | None = None,
    title: object = "",
) -> HttpResponse:
    """Rendered without the visitor, so that it works when the database does not."""
    template = "common/_problem.html" if cast(HtmxRequest, request).htmx else "common/problem.html"
    context = {"status": status, "title": title or TITLES.get(status, TITLES[400]), "cause": cause}
    page = render_to_string(template, context)
    return HttpResponse(page, status=status, headers={"Vary": "HX-Request", **(headers or {})})


class ProblemMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Problem):
            return problem_page(request, error.status, str(error), error.headers)
        if isinstance(error, Withheld):
            return problem_page(request, error.status, str(error))
        return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        cause = _("This site does not answer to that name. Its owner can add it to CARDSITE_ALLOWED_HOSTS.")
    elif isinstance(exception, TooManyFilesSent):
        cause = too_many_outputs()  # no other form takes several files
    else:
        cause = _("The request was malformed, or larger than this site accepts.")
    return problem_page(request, 400, cause)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem_page(request, 403, _("This page is not open to you."))


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    cause = _("Nothing was changed: the page was out of date, or cookies are off. Reload it and try again.")
    return problem_page(request, 403, cause)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem_page(request, 404, _("There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    return problem_page(request, 500, _("The fault is ours, and it has been logged."))
