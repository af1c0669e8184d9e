"""Changing and resetting a password, and the page for too many wrong ones."""

import math
from typing import Any

from axes.helpers import get_client_username
from axes.models import AccessAttempt
from axes.utils import reset as unlock
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views
from django.contrib.auth.models import User
from django.contrib.messages.views import SuccessMessageMixin
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.accounts import addresses, mail
from games.views.common.late_forms import same_visitor, shown_to, viewer_of

from .email import origin_of
from .forms import ChangePasswordForm, ResetForm


@method_decorator(same_visitor, name="dispatch")
class ChangePassword(SuccessMessageMixin, views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("account")
    success_message = _("Your password is changed, and your other devices are signed out.")
    form_class = ChangePasswordForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Sent again, the form would be told that its old password is wrong.
        if (viewer := shown_to(request)) and viewer != viewer_of(request.user):
            messages.info(request, _("Your password has already been changed since that page was opened."))
            return redirect("account")
        return super().post(request, *args, **kwargs)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def ask_for_reset(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_IS_CONFIGURED:
        return render(request, "accounts/no_mail.html")
    form = ResetForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/ask_for_reset.html", {"form": form})
    mail.offer_reset(form.cleaned_data["email"], origin_of(request))
    # The same words either way, so that nobody learns who has an account.
    outcome = _(
        "If an account has confirmed that address, a link to reset its password is on its way, "
        "unless it has had three in the last day."
    )
    messages.info(request, str(outcome))
    return redirect("sign-in")


class ResetPassword(SuccessMessageMixin, views.PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "accounts/reset_password.html"
    success_url = reverse_lazy("sign-in")
    success_message = _("Your password is changed. Sign in with it.")

    def get_user(self, uidb64: str) -> User | None:
        user = super().get_user(uidb64)
        return user if user and addresses.is_confirmed(user) else None

    def form_valid(self, form: Any) -> HttpResponse:
        unlock(username=form.user.get_username())
        return super().form_valid(form)


def locked_out(request: HttpRequest, response: HttpResponse, credentials: dict[str, str]) -> HttpResponse:
    """django-axes shows this in place of the form's own reply."""
    now = timezone.now()
    address = request.axes_ip_address  # type: ignore[attr-defined]
    name = get_client_username(request, credentials)
    failures = AccessAttempt.objects.filter(username=name, ip_address=address)
    latest = failures.aggregate(latest=Max("attempt_time"))["latest"] or now
    seconds = max(1, math.ceil((latest + settings.AXES_COOLOFF_TIME - now).total_seconds()))
    page = render(request, "accounts/locked_out.html", {"minutes": math.ceil(seconds / 60)}, status=429)
    page["Retry-After"] = seconds
    return page
