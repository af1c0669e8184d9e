"""What follows every sign-in and sign-out, whether at the site's own forms or at the admin's."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import accounts, players
from games.views.common.visitor import forget_guest, guest_key

MOST_DAILIES_NAMED = 3


def adopt_guest(request: HttpRequest, user: User, **_signal: Any) -> None:
    lost = accounts.adopt(players.find(guest_key=guest_key(request)), user)
    forget_guest(request)
    for daily in lost[:MOST_DAILIES_NAMED]:
        warning = _(
            "You have lost your rank in the daily {name} ({day}). It was played both in this browser and in "
            "your account, and only the attempt that began first is ranked. The win is kept."
        )
        messages.warning(request, warning.format(name=daily.name, day=date_format(daily.day, _("j F"))))
    if more := len(lost[MOST_DAILIES_NAMED:]):
        warning = ngettext(
            "The same goes for {count} more daily.", "The same goes for {count} more dailies.", more
        )
        messages.warning(request, warning.format(count=more))


def rotate_csrf_secret(request: HttpRequest, user: User | None, **_signal: Any) -> None:
    """At sign-out, as Django does at sign-in, so that the browser's next user shares no secret with this."""
    if user:
        rotate_token(request)
