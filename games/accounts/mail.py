"""The site's mail, and how much of it one address can be sent."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.http import urlsafe_base64_encode

from games.background import errands, queues
from games.models import Mail

from . import addresses

CONFIRM, RESET = "confirm", "reset"
MOST_MAILS = 3  # in a period
# Neither is longer than its links last, so whoever is refused a mail has a link that has not expired.
PERIODS = {CONFIRM: addresses.LINK_LASTS, RESET: timedelta(days=1)}
PAUSES = {CONFIRM: timedelta(minutes=10), RESET: timedelta()}  # between two mails to the very same address


def ask_to_confirm(user: User, origin: str) -> bool:
    """Mail a link that confirms the address. Returns False if it has had one just now, or too many."""
    return _post(CONFIRM, user, addresses.mailbox(user.email), origin)


def offer_reset(address: str, origin: str) -> None:
    """Mail a link for a new password to each account that has confirmed this address."""
    for user in User.objects.filter(email__iexact=address, is_active=True):
        if user.has_usable_password() and addresses.is_confirmed(user):
            _post(RESET, user, f"account {user.pk}", origin)


@transaction.atomic
def _post(kind: str, user: User, counted_against: str, origin: str) -> bool:
    now, address, allowance = timezone.now(), addresses.digest(user.email), addresses.digest(counted_against)
    earlier = list(Mail.objects.filter(allowance=allowance))
    if sum(now - mail.asked_at < PERIODS[kind] for mail in earlier) >= MOST_MAILS or any(
        mail.address == address and abs(now - mail.asked_at) < PAUSES[kind] for mail in earlier
    ):
        return False
    number = 1 + max((mail.number for mail in earlier), default=0)
    _, is_new = Mail.objects.get_or_create({"address": address}, allowance=allowance, number=number)
    if is_new:
        errands.run_here(queues.mail)
        mail_link(kind, user.pk, address, origin, translation.get_language())
    return is_new


@errands.errand(queues.mail)
def mail_link(kind: str, user_id: int, address: str, origin: str, language: str | None) -> None:
    """The link is made only now, so that it is never stored, and is fresh however late the mail is."""
    user = User.objects.filter(pk=user_id).first()
    if not user or addresses.digest(user.email) != address:
        return
    context = {"site": settings.SITE_NAME}
    if kind == CONFIRM:
        # A stranger may get this one, so it holds nothing that a player chose.
        path = reverse("confirm-email", args=[addresses.token_for(user.email)])
    else:
        account = urlsafe_base64_encode(str(user.pk).encode())
        path = reverse("reset-password", args=[account, default_token_generator.make_token(user)])
        context["name"] = user.username
    with translation.override(language):
        text = render_to_string(f"accounts/mail/{kind}.txt", context | {"link": origin + path})
    subject, body = text.lstrip().split("\n\n", 1)
    send_mail(subject, body, None, [user.email])


def forget_old_counts() -> None:
    Mail.objects.filter(asked_at__lt=timezone.now() - max(PERIODS.values())).delete()
