"""Changing and resetting a password, and the page for too many wrong ones."""

import math
from typing import Any

from axes.models import AccessAttempt
from axes.utils import reset as unlock
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views
from django.contrib.messages.views import SuccessMessageMixin
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils import timezone
from django.utils.decorators import method_decorator

from games.views.common.late_forms import same_visitor, shown_to, viewer_of


@method_decorator(same_visitor, name="dispatch")
class ChangePassword(SuccessMessageMixin, views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed, and your other devices are signed out."

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Sent again, the form would be told that its old password is wrong.
        if (viewer := shown_to(request)) and viewer != viewer_of(request.user):
            messages.info(request, "Your password has already been changed since that page was opened.")
            return redirect("account")
        return super().post(request, *args, **kwargs)


class AskForReset(SuccessMessageMixin, views.PasswordResetView):  # type: ignore[type-arg]
    template_name = "accounts/ask_for_reset.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_email.txt"
    success_url = reverse_lazy("sign-in")
    success_message = "If an account has that address, a link to reset its password is on its way."

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.MAIL_IS_CONFIGURED:
            return render(request, "accounts/no_mail.html")
        return super().dispatch(request, *args, **kwargs)


class ResetPassword(SuccessMessageMixin, views.PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "accounts/reset_password.html"
    success_url = reverse_lazy("sign-in")
    success_message = "Your password is changed. Sign in with it."

    def form_valid(self, form: Any) -> HttpResponse:
        unlock(username=form.user.get_username())
        return super().form_valid(form)


def locked_out(request: HttpRequest, response: HttpResponse, credentials: dict[str, str]) -> HttpResponse:
    """django-axes shows this in place of the form's own reply."""
    now = timezone.now()
    address = request.axes_ip_address  # type: ignore[attr-defined]
    failures = AccessAttempt.objects.filter(username=credentials["username"], ip_address=address)
    latest = failures.aggregate(latest=Max("attempt_time"))["latest"] or now
    seconds = max(1, math.ceil((latest + settings.AXES_COOLOFF_TIME - now).total_seconds()))
    page = render(request, "accounts/locked_out.html", {"minutes": math.ceil(seconds / 60)}, status=429)
    page["Retry-After"] = seconds
    return page
