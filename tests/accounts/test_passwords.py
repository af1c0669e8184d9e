import os
import subprocess
from copy import deepcopy
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.apps import apps
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client

from games.accounts import tasks
from tests.server import CARDSITE

from .people import PASSWORD, sign_in, sign_up, try_signing_in
from .post import delivered, latest_link, sign_up_and_confirm

NEW = {"new_password1": "a fresh deck of cards", "new_password2": "a fresh deck of cards"}


@pytest.fixture
def _mail(settings):
    settings.MAIL_IS_CONFIGURED = True


def lock(client):
    spellings = ("Ada", "ada", "ADA", "A da", "ａｄａ")
    return [try_signing_in(client, name, "wrong") for name in spellings]


def typed(password):
    return {"username": "Ada", "password": password, "old_password": password} | NEW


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


@pytest.mark.parametrize(
    "path", ["/account/delete/", "/account/email/", "/account/password/", "/admin/login/"]
)
def test_other_forms_that_ask_for_the_password_are_throttled_too(path):
    client = sign_up("Ada")
    replies = [client.post(path, typed("wrong")) for _ in range(5)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 200, 429]
    assert client.post(path, typed(PASSWORD)).status_code == 429
    assert try_signing_in(Client()).status_code == 429
    assert User.objects.get().check_password(PASSWORD)


def test_the_admin_has_no_form_of_its_own_at_which_to_guess(admin_client):
    reply = admin_client.post("/admin/password_change/", typed("password"))
    assert reply.url == "/account/password/"
    assert User.objects.get().check_password("password")


def test_nothing_that_is_typed_with_a_wrong_password_is_stored_or_logged(client, caplog):
    client.get("/account/sign-up/")
    again = Client()
    again.cookies = deepcopy(client.cookies)
    sign_up("Ada", client)
    again.post("/account/sign-up/", {"username": "Ada", "password1": "secret one", "password2": "secret one"})
    client.post("/account/password/?q=secret", {"old_password": "secret two", "new_password1": "secret too"})
    try_signing_in(Client(), "secret in the wrong box", "Ada")
    assert sum(AccessAttempt.objects.values_list("failures_since_start", flat=True)) == 3
    assert (
        "secret" not in str([list(model.objects.values_list()) for model in apps.get_models()]) + caplog.text
    )


def test_a_name_that_no_account_has_locks_in_the_same_way(client):
    replies = [try_signing_in(client, "Nobody") for _ in range(5)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 200, 429]
    age_the_failures(11)
    assert "Try again in 4 minutes" in try_signing_in(client, "Nobody").text


def test_a_wrong_password_is_forgotten_once_it_no_longer_counts(client):
    try_signing_in(client)
    for minutes, kept in ((14, 1), (2, 0)):
        age_the_failures(minutes)
        tasks.forget_old_notes.call_local()
        assert AccessAttempt.objects.count() == kept


def test_changing_the_password_signs_out_other_devices():
    here, there = sign_up("Ada"), sign_in("Ada")
    assert "not your password" in here.post("/account/password/", {"old_password": "no"} | NEW).text
    assert here.post("/account/password/", {"old_password": PASSWORD} | NEW).url == "/account/"
    assert "You are signed in as" in here.get("/account/").text
    assert "playing as a guest" in there.get("/account/").text
    sign_in("Ada", password=NEW["new_password1"])


def test_without_mail_reset_says_so_and_no_address_is_asked_for(client, mailoutbox):
    assert "not set up to send mail" in client.post("/account/reset/", {"email": "ada@example.org"}).text
    assert 'type="email"' not in client.get("/account/sign-up/").text
    assert mailoutbox == []


@pytest.mark.usefixtures("_mail")
def test_a_mailed_link_resets_the_password_once_and_lifts_the_lock(client):
    sign_up_and_confirm()
    lock(client)
    for address in ("nobody@example.org", "Ada@example.org"):
        assert "on its way" in client.post("/account/reset/", {"email": address}, follow=True).text
    assert [mail.to for mail in delivered()] == [["ada@example.org"]]
    link = latest_link()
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
