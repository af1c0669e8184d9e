"""Closing a members-only site to everyone who is not signed in."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.views.common.problems import problem_page

# A route that is not named here is closed.
OPEN_TO_ALL = {
    "about",
    *("tables-stylesheet", "script-words", "language"),  # every page links them
    # Ways in. Signing up needs an invitation.
    *("sign-in", "sign-up", "sign-out", "ask-for-reset", "reset-password", "admin:login"),
    # For guests who played before the site was closed.
    *("download-data", "delete-data"),
    # Programs fetch these with no cookie.
    *("healthz", "metrics", "robots", "manifest", "service-worker", "offline"),
}


def refusal(request: HttpRequest) -> HttpResponse | None:
    route = request.resolver_match and request.resolver_match.view_name
    if route in OPEN_TO_ALL or request.user.is_authenticated:
        return None
    # A script would follow a redirect, and take the sign-in page for its answer.
    if request.method not in ("GET", "HEAD") or "HX-Request" in request.headers:
        return problem_page(request, 403, _("This site is for members only. Sign in, then try again."))
    return redirect_to_login(request.get_full_path())
