"""Sending mail, so that a slow mail server holds up no request; and the worker's own timers."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend

from . import errands, presence, queues

# The site sends plain text alone.
MAIL_FIELDS = ("subject", "body", "from_email", "to")

queues.every(2, "answers")(presence.report)
queues.every(errands.RESEND_SECONDS, "answers")(errands.send_overdue)


@errands.errand(queues.mail)
def send_mail(**fields: Any) -> None:
    get_connection(settings.MAIL_DELIVERY_BACKEND).send_messages([EmailMessage(**fields)])


class QueuedEmailBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        errands.run_here(queues.mail)
        for message in email_messages:
            send_mail(**{name: getattr(message, name) for name in MAIL_FIELDS})
        return len(email_messages)
