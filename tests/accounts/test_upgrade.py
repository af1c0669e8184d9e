"""What an earlier release stored about accounts is cleared or claimed."""

from importlib import import_module
from pkgutil import iter_modules
from types import SimpleNamespace

from axes.models import AccessAttempt
from django.apps import apps
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.utils import timezone

from games import migrations
from games.models import SignIn, Upload
from tests.seat import Seat

from .people import sign_up, try_signing_in
from .test_deleting import deck


def upgrade():
    for table in (SignIn, Upload):
        table.objects.all().delete()
    (name,) = (each.name for each in iter_modules(migrations.__path__) if each.name.endswith("fill_accounts"))
    for step in import_module(f"games.migrations.{name}").Migration.operations:
        step.code(apps, SimpleNamespace(connection=connection))


def test_stored_passwords_are_cleared_and_locks_kept():
    sign_up("Ada")
    for name in ("Ada", "Bo"):
        try_signing_in(Client(), name, "wrong")
    AccessAttempt.objects.exclude(username="Ada").update(username="my password")
    AccessAttempt.objects.update(post_data="password1=my password", get_data="my password")
    upgrade()
    assert list(AccessAttempt.objects.values_list("username", "post_data", "get_data")) == [("Ada", "", "")]


def test_sessions_are_claimed_under_any_key_and_those_of_deleted_accounts_go(settings):
    ada = sign_up("Ada").session.session_key
    sign_up("Gone")
    User.objects.filter(username="Gone").delete()
    Session.objects.create(pk="unreadable", session_data=".?", expire_date=timezone.now())
    settings.SECRET_KEY = "another " * 8
    upgrade()
    assert set(Session.objects.values_list("pk", flat=True)) == {ada, "unreadable"}
    assert list(SignIn.objects.values_list("session", "user__username")) == [(ada, "Ada")]


def test_an_upload_goes_to_its_first_player_and_a_lesson_to_nobody(client):
    link = deck(client)
    first = Seat(link, client).play("2a").game
    Seat(link).play("2a")
    Seat("/freecell/learn/").play("1a")
    upgrade()
    assert list(Upload.objects.values_list("deal", "player")) == [(first.deal_id, first.player_id)]
