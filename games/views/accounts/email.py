"""Giving, confirming and removing an account's email address."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts import addresses, mail
from games.views.common.late_forms import same_visitor

from .forms import EmailForm


def origin_of(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def send_link(request: HttpRequest, user: User) -> None:
    """Mail a link if the address needs confirming, and say what was done."""
    if not addresses.needs_confirming(user):
        return
    if mail.ask_to_confirm(user, origin_of(request)):
        outcome = _("A link is on its way to {address}. Open it to confirm the address.")
    else:
        outcome = _(
            "No new link was sent, because {address} was sent one lately. Look in its spam folder too, "
            "or ask again later."
        )
    messages.info(request, outcome.format(address=user.email))


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@same_visitor
@login_required
@never_cache
def change_email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = EmailForm(request, initial={"email": user.email})
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    addresses.change(user, form.cleaned_data["email"])
    saved, removed = _("Your email address is saved."), _("Your email address is removed.")
    messages.info(request, saved if user.email else removed)
    send_link(request, user)
    return redirect("account")


@require_http_methods(["GET", "HEAD", "POST"])
@same_visitor
@login_required
def ask_for_link(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        send_link(request, cast(User, request.user))
    return redirect("account")


@require_safe
@login_required
@never_cache
def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    if addresses.confirm(cast(User, request.user), token):
        messages.info(request, _("Your email address is confirmed."))
    else:
        messages.warning(
            request,
            _("That link has expired, was not copied whole, or is not for this account's email address."),
        )
    return redirect("account")
