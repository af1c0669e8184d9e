"""What django-axes may store about a wrong password: a count, and nothing that was typed."""

from collections.abc import Mapping
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac


def counted_name(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """The name that a try counts against. One that is no account's may be a password in the wrong box."""
    typed = str((credentials or request.POST).get("username", ""))
    if User.objects.filter(username=typed).exists():
        return typed
    return salted_hmac("cardsite.unknown-name", typed, algorithm="sha256").hexdigest()


def drop_form(instance: AccessAttempt, **_: Any) -> None:
    """axes keeps the whole form, and masks only the fields that it knows by name."""
    instance.get_data = instance.post_data = ""


def forget_expired() -> None:
    AccessAttempt.objects.filter(attempt_time__lt=timezone.now() - settings.AXES_COOLOFF_TIME).delete()
