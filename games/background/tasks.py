"""Sending mail, so that a slow mail server holds up no request; and the worker's sign of life."""

from collections.abc import Sequence
from copy import copy

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend

from . import consumers, presence, queues

queues.every(2, "answers")(presence.report)


@queues.mail.task(retries=5, retry_delay=60)
def deliver(message: EmailMessage) -> None:
    get_connection(settings.MAIL_DELIVERY_BACKEND).send_messages([message])


class QueuedEmailBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        # Mail has no row from which to send it again, and this machine may have no worker.
        consumers.start(queues.mail)
        for message in map(copy, email_messages):
            message.connection = None
            deliver(message)
        return len(email_messages)
