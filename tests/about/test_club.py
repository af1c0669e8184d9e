"""A club's own site: its name, its contact, and members only."""

import re

import pytest
from django.contrib.auth.models import AnonymousUser, User
from django.db import OperationalError, connection
from django.test import Client
from django.urls import ResolverMatch
from django.utils import timezone

from games.models import Game, Invitation, Player
from games.views.about.members import OPEN_TO_ALL, refusal
from tests.accounts.people import PASSWORD, sign_in, sign_up, win
from tests.accounts.post import delivered, latest_link, sign_up_and_confirm
from tests.routes import routes
from tests.seat import Seat

NEWCOMER = {"username": "Bo", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def close(settings):
    return lambda: setattr(settings, "MEMBERS_ONLY", True)


@pytest.mark.parametrize("path", ["/", "/about/", "/freecell/1/", "/no/such/page/here/", "/offline/"])
def test_every_page_has_the_sites_name_as_text(client, settings, path):
    settings.SITE_NAME = "Tom & <Jerry>"
    page = client.get(path).text
    assert re.search(r"Tom &amp; &lt;Jerry&gt;\s*</title>", page)
    assert "Cardsite" not in page


def test_the_home_screen_and_the_mail_have_the_sites_name(client, settings):
    settings.SITE_NAME, settings.MAIL_IS_CONFIGURED = "Tom & Zoë", True
    assert client.get("/manifest.webmanifest").json()["name"] == "Tom & Zoë"
    sign_up(email="ada@example.org")
    assert delivered()[0].subject == "Confirm your email address at Tom & Zoë"


@pytest.mark.parametrize("path", ["/about/", "/account/reset/"])
def test_the_contact_is_shown_where_it_is_needed_if_there_is_one(client, settings, path):
    assert "To reach" not in client.get(path).text
    settings.CONTACT = "<b>Sam</b>, sam@example.org"
    assert '&lt;b&gt;Sam&lt;/b&gt;, <a href="mailto:sam@example.org"' in client.get(path).text


def test_a_stranger_sees_no_game_name_or_result_and_can_store_nothing(client, close):
    won = win(sign_up("Ada")).game
    close()
    pages = ["/", "/leaderboard/", "/freecell/1/", "/daily/", "/solve/", "/export/freecell/number/1/"]
    for path in [*pages, won.win.get_absolute_url(), won.player.get_absolute_url(), "/account/"]:
        assert client.get(path).url == f"/account/sign-in/?next={path}"
        assert client.get(path, headers={"HX-Request": "true"}).status_code == 403
        assert "members only" in client.post(path, {"move": "1a", "version": 0, "name": "Eve"}).text
    assert (Player.objects.count(), Game.objects.count()) == (1, 1)


def test_a_route_is_closed_unless_it_is_named_as_open(rf, close):
    close()
    request = rf.get("/new/")
    request.user, request.resolver_match = AnonymousUser(), ResolverMatch(print, (), {}, url_name="new")
    assert refusal(request).url == "/account/sign-in/?next=/new/"
    assert OPEN_TO_ALL - routes().keys() == {"admin:login", "metrics"}


@pytest.mark.parametrize(
    "path",
    ["/about/", "/healthz", "/manifest.webmanifest", "/service-worker.js", "/offline/", "/admin/login/"],
)
def test_what_needs_no_account_stays_open(client, close, path):
    close()
    assert client.get(path).status_code == 200


def test_a_member_signs_in_and_plays_until_the_owner_ends_that(client, close):
    sign_up("Ada")
    close()
    door = client.get("/freecell/617/").url
    assert client.post(door, {"username": "Ada", "password": PASSWORD}).url == "/freecell/617/"
    assert Seat("/freecell/617/", client).play("2a").game.ply == 1
    User.objects.update(is_active=False)
    assert client.get("/").status_code == 302


def test_a_member_can_reset_a_password(client, close, settings):
    settings.MAIL_IS_CONFIGURED = True
    sign_up_and_confirm()
    close()
    client.post("/account/reset/", {"email": "ada@example.org"})
    client.post(
        client.get(latest_link()).url, dict.fromkeys(["new_password1", "new_password2"], "a new deck")
    )
    sign_in(password="a new deck")


def test_the_owner_invites_with_a_link_and_a_guest_brings_their_games(admin_client, close):
    guest = win()
    close()
    add = re.search(r'href="([^"]+)"[^>]*>\s*Invite members', admin_client.get("/account/").text)[1]
    page = admin_client.post(add, {"expires_at_0": "2100-01-01", "expires_at_1": "12:00"}, follow=True)
    link = re.search(r"http://testserver(/account/sign-up/[^<]+)", page.text)[1]
    assert guest.client.post(link, NEWCOMER).url == "/account/"
    assert Game.objects.get().player.user.username == "Bo"
    assert Client().post(link, NEWCOMER | {"username": "Cy"}).url == "/account/"


def test_nobody_signs_up_without_a_live_invitation(client, close):
    close()
    ended = Invitation.objects.create(expires_at=timezone.now()).get_absolute_url()
    for path in (
        "/account/sign-up/",
        "/account/sign-up/?invitation=guess",
        "/account/sign-up/?invitation=%00",
        ended,
    ):
        assert "for an invitation" in client.get(path).text
        assert client.post(path, NEWCOMER).status_code == 403
    assert not User.objects.exists()


def test_a_guest_from_before_can_still_take_and_delete_their_data(close):
    client = win().client
    close()
    assert 'href="/account/delete/"' in client.get("/about/").text
    assert len(client.get("/account/data/").json()["games"]) == 1
    assert "All your data is deleted" in client.post("/account/delete/", follow=True).text
    assert not Player.objects.exists()


def test_a_lost_database_is_explained_and_lets_nobody_in(close):
    def lost(*_):
        raise OperationalError

    client = sign_up("Ada")
    close()
    with connection.execute_wrapper(lost):
        assert "cannot reach its database" in client.get("/pairs/").text
