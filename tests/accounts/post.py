"""The site's mail, as its readers get it."""

import re

from django.core import mail
from django.utils import timezone

from games.background import errands, queues
from games.models import Errand

from .people import sign_up


def delivered():
    """All mail so far. A test never commits, so each mail's first task is lost, and it goes as a late one."""
    Errand.objects.filter(tries=0).update(due_at=timezone.now())
    errands.send_overdue(queues.mail)
    for task in iter(queues.mail.dequeue, None):
        queues.mail.execute(task)
    return mail.outbox


def latest_link():
    return re.search(r"http://testserver(\S+)", delivered()[-1].body)[1]


def sign_up_and_confirm(name="Ada", client=None, email="ada@example.org"):
    client = sign_up(name, client, email=email)
    assert "is confirmed" in client.get(latest_link(), follow=True).text
    mail.outbox.clear()
    return client
