"""An address is confirmed before it is used, and cannot be flooded."""

import time
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client

from games.accounts import addresses, mail, tasks
from games.models import ConfirmedAddress, Errand, Mail

from .people import PASSWORD, sign_up, try_signing_in
from .post import delivered, latest_link, sign_up_and_confirm

ADDRESS = "ada@example.org"
REMINDER = "Confirm your email address"


@pytest.fixture(autouse=True)
def _mail(settings):
    settings.MAIL_IS_CONFIGURED = True


def is_confirmed(name="Ada"):
    return addresses.is_confirmed(User.objects.get(username=name))


def resets_after_asking(address=ADDRESS):
    Client().post("/account/reset/", {"email": address})
    return [sent for sent in delivered() if "/account/reset/" in sent.body]


def change_to(address, client):
    return client.post("/account/email/", {"email": address, "password": PASSWORD}, follow=True)


def let_pass(**span):
    Mail.objects.update(asked_at=F("asked_at") - timedelta(**span))


def test_a_stranger_who_gets_the_link_after_a_typo_cannot_take_the_account():
    sign_up("Ada", email=ADDRESS)
    link = latest_link()
    assert Client().get(link).url.startswith("/account/sign-in/")
    assert "is not for this account" in sign_up("Stranger").get(link, follow=True).text
    assert not is_confirmed()
    assert not resets_after_asking()


def test_the_link_works_on_another_device_after_signing_in_and_can_be_opened_again(client):
    sign_up("Ada", email=ADDRESS)
    link = latest_link()
    page = client.post(client.get(link).url, {"username": "Ada", "password": PASSWORD}, follow=True)
    assert "address is confirmed" in page.text
    assert "address is confirmed" in client.get(link, follow=True).text
    assert len(resets_after_asking()) == 1


def test_a_link_lasts_a_week(monkeypatch):
    client, link = sign_up("Ada", email=ADDRESS), latest_link()
    then = time.time() + 7 * 24 * 3600 + 1
    monkeypatch.setattr(time, "time", lambda: then)
    assert "has expired" in client.get(link, follow=True).text


def test_a_new_address_needs_a_link_of_its_own():
    client, link = sign_up("Ada", email=ADDRESS), latest_link()
    client.get(link)
    assert "on its way to new@example.org" in change_to("new@example.org", client).text
    client.get(link)
    assert not resets_after_asking() + resets_after_asking("new@example.org")
    client.get(latest_link())
    assert is_confirmed()


def test_an_address_stored_earlier_is_kept_and_its_owner_asked_to_confirm_it():
    client = sign_up("Ada")
    assert REMINDER not in client.get("/").text
    User.objects.update(email=ADDRESS)
    assert all(REMINDER in client.get(path).text for path in ("/", "/account/"))
    assert not delivered()
    client.post("/account/email/link/")
    client.get(latest_link())
    assert REMINDER not in client.get("/").text


def test_a_reset_link_that_went_to_an_unconfirmed_address_is_refused(client):
    sign_up_and_confirm()
    resets_after_asking()
    ConfirmedAddress.objects.all().delete()
    assert "has expired" in client.get(latest_link(), follow=True).text


def test_eight_accounts_that_name_one_address_send_it_one_mail_with_none_of_their_words():
    clients = [sign_up(f"Buy pills {number}", email=ADDRESS) for number in range(8)]
    assert not resets_after_asking()
    (sent,) = delivered()
    assert "pills" not in sent.message().as_string()
    # So the last of a family is not left without a link.
    clients[-1].get(latest_link())
    assert [is_confirmed(f"Buy pills {number}") for number in (0, 7)] == [False, True]


def test_a_mailbox_gets_three_links_a_week_however_it_is_spelt_and_whoever_asks():
    for spelling in (ADDRESS, "ADA@Example.org", "a.da@example.org", "ada+1@example.org", "ada@ｅxample.org"):
        client = sign_up("Ada", email=spelling)
        delivered()
        client.post("/account/delete/", {"password": PASSWORD})
        let_pass(days=1)
        tasks.forget_old_notes.call_local()
    assert len(delivered()) == 3
    client = sign_up("Ada")
    assert "No new link was sent" in change_to(ADDRESS, client).text
    let_pass(days=7)
    tasks.forget_old_notes.call_local()
    assert not Mail.objects.exists()
    client.post("/account/email/link/")
    assert len(delivered()) == 4


def test_an_account_gets_three_resets_a_day():
    sign_up_and_confirm()
    assert [len(resets_after_asking()) for _ in range(5)] == [1, 2, 3, 3, 3]
    let_pass(days=1)
    assert len(resets_after_asking()) == 4


def test_a_mail_that_fails_is_sent_later_with_a_link_that_works_and_was_never_stored(client, monkeypatch):
    sign_up_and_confirm()
    with monkeypatch.context() as server_down:
        server_down.setattr(mail, "send_mail", lambda *_: 1 / 0)
        assert not resets_after_asking()
    assert "/account/reset/" not in str(Errand.objects.get().arguments)
    # Signing in ends every reset link made so far.
    try_signing_in(Client())
    Errand.objects.update(due_at=F("due_at") - timedelta(minutes=2))
    assert 'name="new_password1"' in client.get(latest_link(), follow=True).text


def test_mail_that_waits_is_not_sent_once_its_address_is_taken_back():
    change_to("", sign_up("Ada", email=ADDRESS))
    assert not delivered()
