"""What follows every sign-in and sign-out, whether at the site's own forms or at the admin's."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils.formats import date_format

from games import accounts, players
from games.views.common.visitor import forget_guest, guest_key

MOST_DAILIES_NAMED = 3


def adopt_guest(request: HttpRequest, user: User, **_: Any) -> None:
    lost = accounts.adopt(players.find(guest_key=guest_key(request)), user)
    forget_guest(request)
    if lost:
        names = [f"{each.name} ({date_format(each.day, 'j F')})" for each in lost[:MOST_DAILIES_NAMED]]
        more = f" and {len(lost) - len(names)} more" if len(lost) > len(names) else ""
        messages.warning(
            request,
            f"You have lost your rank in the daily {'; '.join(names)}{more}. It was played both in this "
            "browser and in your account, and only the attempt that began first is ranked. The win is kept.",
        )


def rotate_csrf_secret(request: HttpRequest, user: User | None, **_: Any) -> None:
    """At sign-out, as Django does at sign-in, so that the browser's next user shares no secret with this."""
    if user:
        rotate_token(request)
