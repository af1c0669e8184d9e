import os
import re
import subprocess
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client

from tests.server import CARDSITE

from .people import PASSWORD, sign_in, sign_up, try_signing_in

NEW = {"new_password1": "a fresh deck of cards", "new_password2": "a fresh deck of cards"}


@pytest.fixture
def _mail(settings):
    settings.MAIL_IS_CONFIGURED = True


def lock(client):
    spellings = ("Ada", "ada", "ADA", "A da", "ａｄａ")
    return [try_signing_in(client, name, "wrong") for name in spellings]


def age_the_failures(minutes):
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))


def test_the_fifth_wrong_password_locks_the_name_however_it_is_spelt(client):
    sign_up("Ada")
    replies = lock(client)
    assert [reply.status_code for reply in replies] == [200, 200, 200, 200, 429]
    assert "No account has that name and password" in replies[0].text
    assert "Try again in 15 minutes" in replies[-1].text
    assert try_signing_in(client).status_code == 429
    assert "_auth_user_id" not in client.session


def test_the_lock_counts_down_and_ends(client):
    sign_up("Ada")
    lock(client)
    age_the_failures(11)
    reply = try_signing_in(client, password="wrong")
    assert "Try again in 4 minutes" in reply.text
    assert 180 < int(reply["Retry-After"]) <= 240
    age_the_failures(4)
    assert try_signing_in(client).status_code == 302


def test_a_lock_spares_the_rest_of_the_classroom_and_the_player_at_home(client):
    sign_up("Ada")
    sign_up("Bo")
    lock(client)
    assert try_signing_in(Client(), "Bo").status_code == 302
    assert try_signing_in(Client(), "Ada", REMOTE_ADDR="192.0.2.1").status_code == 302


@pytest.mark.parametrize("path", ["/account/delete/", "/account/email/", "/admin/login/"])
def test_other_forms_that_ask_for_the_password_are_throttled_too(path):
    client = sign_up("Ada")
    replies = [client.post(path, {"username": "Ada", "password": "wrong"}) for _ in range(5)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 200, 429]
    assert client.post(path, {"username": "Ada", "password": PASSWORD}).status_code == 429
    assert User.objects.exists()


def test_changing_the_password_signs_out_other_devices():
    here, there = sign_up("Ada"), sign_in("Ada")
    assert "entered incorrectly" in here.post("/account/password/", {"old_password": "no"} | NEW).text
    assert here.post("/account/password/", {"old_password": PASSWORD} | NEW).url == "/account/"
    assert "You are signed in as" in here.get("/account/").text
    assert "playing as a guest" in there.get("/account/").text
    sign_in("Ada", password=NEW["new_password1"])


def test_without_mail_reset_says_so_and_no_address_is_asked_for(client, mailoutbox):
    assert "not set up to send mail" in client.post("/account/reset/", {"email": "ada@example.org"}).text
    assert 'type="email"' not in client.get("/account/sign-up/").text
    assert mailoutbox == []


@pytest.mark.usefixtures("_mail")
def test_a_mailed_link_resets_the_password_once_and_lifts_the_lock(client, mailoutbox):
    sign_up("Ada", email="ada@example.org")
    lock(client)
    for address in ("nobody@example.org", "Ada@example.org"):
        assert "on its way" in client.post("/account/reset/", {"email": address}, follow=True).text
    (mail,) = mailoutbox
    link = re.search(r"http://testserver(\S+)", mail.body)[1]
    assert client.post(client.get(link).url, NEW).url == "/account/sign-in/"
    sign_in("Ada", password=NEW["new_password1"])
    assert "has been used" in Client().get(link, follow=True).text


@pytest.mark.usefixtures("_mail")
def test_the_address_changes_only_with_the_password():
    client = sign_up("Ada")
    for password, stored in (("wrong", ""), (PASSWORD, "ada@example.org")):
        client.post("/account/email/", {"email": "ada@example.org", "password": password})
        assert User.objects.get().email == stored


def test_mail_is_configured_from_the_environment():
    code = "from django.conf import settings as s; print(s.MAIL_IS_CONFIGURED, s.EMAIL_HOST, s.EMAIL_USE_TLS)"
    environment = os.environ | {"EMAIL_URL": "smtp+tls://user:secret@mail.example.org:587"}
    done = subprocess.run(
        [*CARDSITE, "manage", "shell", "--no-imports", "-c", code],
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == ["True", "mail.example.org", "True"]
