"""Refusing a form that was shown to one visitor and is sent as another, as after a sign-in has expired.

The form carries `{{ shown_to }}`, a hidden field, and its view is wrapped in `same_visitor`.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.utils.functional import Promise
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

FIELD = "shown-to"
SIGNED_OUT = _("Your sign-in had ended, so nothing was changed. Sign in, then try again.")
SIGNED_IN = _("That page was opened before you signed in to this account, so nothing was changed. Try again.")
DELETED = _("That account has already been deleted.")
NEW_PASSWORD = _("Your password has been changed since that page was opened. Sign in with the new one.")

View = Callable[..., HttpResponseBase]


class Viewer(NamedTuple):
    user_id: int | None = None  # None for a guest
    password_stamp: str = ""  # changes with the password


def viewer_of(user: Any) -> Viewer:
    if not user.is_authenticated:
        return Viewer()
    return Viewer(user.pk, salted_hmac(FIELD, user.password, algorithm="sha256").hexdigest()[:8])


def hidden_field(request: HttpRequest) -> SafeString:
    value = Signer(salt=FIELD).sign_object(viewer_of(request.user))
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, value)


def shown_to(request: HttpRequest) -> Viewer | None:
    """None if the post does not say."""
    try:
        return Viewer(*Signer(salt=FIELD).unsign_object(request.POST.get(FIELD, "")))
    except BadSignature:
        return None


def same_visitor(view: View) -> View:
    @wraps(view)
    def checked_view(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        refusal = _refusal(request) if request.method == "POST" else None
        return refusal or view(request, *args, **kwargs)

    return checked_view


def _refusal(request: HttpRequest) -> HttpResponseBase | None:
    user_id, viewer = request.user.pk, shown_to(request)
    if viewer is None:
        # A program's post has no field, but may still carry the cookie of a session that has ended.
        has_ended = settings.SESSION_COOKIE_NAME in request.COOKIES and not request.session.session_key
        return _sign_in_again(request, SIGNED_OUT) if has_ended else None
    if viewer.user_id == user_id:
        return None
    if user_id:
        messages.warning(request, SIGNED_IN)
        return redirect(request.get_full_path())
    if not (holder := User.objects.filter(pk=viewer.user_id or 0).first()):
        messages.info(request, DELETED)
        return redirect("account")
    if viewer_of(holder) != viewer:
        messages.warning(request, NEW_PASSWORD)
        return redirect("sign-in")
    return _sign_in_again(request, SIGNED_OUT)


def _sign_in_again(request: HttpRequest, message: Promise) -> HttpResponseBase:
    messages.warning(request, str(message))
    return redirect_to_login(request.get_full_path())
