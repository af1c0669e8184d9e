"""Django's sessions, each noted against its account so that it can be deleted with it."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.db import transaction

from games.models import SignIn


# Django salts the sessions' signatures with this class's name.
class SessionStore(db.SessionStore):
    @transaction.atomic
    def save(self, must_create: bool = False) -> None:
        super().save(must_create)
        if user_id := self.get(SESSION_KEY):
            SignIn.objects.get_or_create(session_id=self.session_key, defaults={"user_id": user_id})
