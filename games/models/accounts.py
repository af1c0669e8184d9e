"""What is kept beside Django's users: confirmed addresses, sessions, mail and invitations."""

import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.urls import reverse
from django.utils import timezone

INVITATION_LASTS = timedelta(days=14)


class ConfirmedAddress(models.Model):
    """The address that an account has confirmed. It counts only while it is the account's address."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, primary_key=True, related_name="confirmed"
    )
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"Confirmed address of {self.user}"


class SignIn(models.Model):
    """Whose a session is. Django keeps that inside the session's data, where no query can find it."""

    session = models.OneToOneField(
        Session, on_delete=models.CASCADE, primary_key=True, related_name="sign_in"
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="sign_ins")

    def __str__(self) -> str:
        return f"Sign-in of {self.user}"


class Mail(models.Model):
    """Counts a mail against an allowance. It outlives the account, or deleting one would renew that."""

    allowance = models.CharField(max_length=64)  # a digest of the mailbox or the account
    number = models.PositiveIntegerField()  # within the allowance, so that racing requests make one mail
    address = models.CharField(max_length=64)  # a digest
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["allowance", "number"], name="one_mail")]

    def __str__(self) -> str:
        return f"Mail {self.pk}"


def new_invitation_key() -> str:
    return secrets.token_hex(12)


def invitation_expiry() -> datetime:
    return timezone.now() + INVITATION_LASTS


class Invitation(models.Model):
    """A link by which anyone who has it can sign up to a members-only site."""

    key = models.CharField(max_length=24, unique=True, default=new_invitation_key, editable=False)
    note = models.CharField(max_length=100, blank=True, help_text="Who it is for. Only the admin shows this.")
    expires_at = models.DateTimeField(default=invitation_expiry)

    def __str__(self) -> str:
        return self.note or f"Invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return f"{reverse('sign-up')}?invitation={self.key}"
