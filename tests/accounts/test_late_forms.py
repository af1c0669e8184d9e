"""Accounts under double clicks, old tabs and the admin's sign-in. test_every_form.py has the usual cases."""

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client

from games.accounts import personal_data
from games.deals import daily
from games.engine import rules_for
from games.models import Game, Player, Win
from tests.leaderboard.wins import deal_of, words
from tests.seat import Seat

from .people import PASSWORD, lose, sign_in, sign_up, win
from .sending import OpenForm

SIGN_UP = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
SIGN_IN = {"username": "Ada", "password": PASSWORD}


def test_a_taken_name_opens_its_account_to_no_other_browser_and_no_other_password():
    client = lose().client
    form = OpenForm(client, "/account/sign-up/", "sign-up", SIGN_UP)
    form.send_and_drop_the_reply()
    form.fields |= {"password1": "another long one", "password2": "another long one"}
    for response in (form.send(), Client().post("/account/sign-up/", SIGN_UP)):
        assert "Another player has this name" in words(response)
        assert response.wsgi_request.user.is_anonymous


def test_a_guests_delete_sent_twice_says_that_nothing_is_left():
    form = OpenForm(lose().client, "/account/delete/", "delete-data", {})
    form.send_and_drop_the_reply()
    assert "now has no data for this browser" in words(form.send())
    assert not Player.objects.exists()


def test_a_delete_that_finds_its_player_already_gone_does_not_fail():
    lose(sign_up("Ada"))
    first, second = (Player.objects.select_related("user").get() for _ in range(2))
    assert [personal_data.erase(first), personal_data.erase(second)] == [True, True]
    assert (User.objects.count(), Player.objects.count()) == (0, 0)


def test_a_delete_overtaken_while_its_password_is_checked_does_not_call_it_wrong(monkeypatch):
    form = OpenForm(lose(sign_up("Ada")).client, "/account/delete/", "delete-data", SIGN_IN)

    def overtaken(*_, **__):
        personal_data.erase(Player.objects.get())

    monkeypatch.setattr("games.views.accounts.forms.authenticate", overtaken)
    assert "has already been deleted" in words(form.send())


@pytest.mark.parametrize(("path", "fields"), [("", {"name": "Grace"}), ("delete/", SIGN_IN)])
def test_a_post_with_only_the_cookie_of_an_ended_session_changes_nothing(path, fields):
    client = lose(sign_up("Ada")).client
    Session.objects.all().delete()
    assert "nothing was changed" in words(client.post(f"/account/{path}", fields, follow=True))
    assert [player.name for player in Player.objects.all()] == ["Ada"]


@pytest.mark.parametrize("was_signed_in", [False, True])
def test_an_old_tab_does_not_rename_whoever_has_signed_in_since(was_signed_in):
    sign_up("Ada")
    client = sign_up("Bo") if was_signed_in else Client()
    form = OpenForm(client, "/account/", "account", {"name": "Grace"})
    client.post("/account/sign-out/")
    sign_in("Ada", client)
    assert "nothing was changed" in words(form.send())
    assert not Player.objects.filter(name="Grace").exists()


@pytest.mark.parametrize("has_moved", [False, True])
@pytest.mark.parametrize(("route", "typed"), [("sign-up", SIGN_UP), ("sign-in", SIGN_IN)])
def test_a_table_left_open_takes_moves_after_signing_up_or_in(route, typed, has_moved):
    if route == "sign-in":
        sign_up("Ada")
    seat = Seat().play("2a" * has_moved)
    table = OpenForm(seat.client, seat.state["url"], "game" if has_moved else "deal-number", {"move": "2b"})
    OpenForm(seat.client, f"/account/{route}/", route, typed).send()
    assert table.send().status_code == 200
    assert [(game.player.name, game.ply) for game in Game.objects.all()] == [("Ada", 1 + has_moved)]


def test_signing_in_at_the_admin_keeps_the_guests_games():
    owner, seat = User.objects.create_superuser("Ada", password=PASSWORD), Seat().play("2a")
    seat.client.post("/admin/login/", SIGN_IN)
    assert seat.play("2b").game.player.user == owner


@pytest.mark.parametrize("path", ["/account/sign-in/", "/admin/login/"])
def test_a_name_of_900_kb_is_only_a_wrong_name(client, path):
    sign_up("Ada")
    response = client.post(path, {"username": "a" * 900_000, "password": PASSWORD})
    assert response.status_code == 200
    assert response.context["form"].errors


@pytest.mark.parametrize("ranked", ["guest", "account"])
def test_a_dailys_rank_lost_by_signing_in_is_announced(ranked):
    daily.fix(daily.today(), rules_for("bakers-game"), deal_of("bakers-game"), checked=True)
    browsers = {"account": sign_up("Ada"), "guest": Client()}
    lose(browsers["account" if ranked == "guest" else "guest"])
    win(browsers[ranked])
    warned = "signing in gives up the rank" in words(browsers["guest"].get("/account/sign-in/"))
    assert warned == (ranked == "guest")
    page = words(browsers["guest"].post("/account/sign-in/", SIGN_IN, follow=True))
    assert "You have lost your rank in the daily Baker's Game" in page
    assert not Win.objects.get().daily_entry


def test_a_dailys_rank_that_is_kept_needs_no_word():
    daily.fix(daily.today(), rules_for("bakers-game"), deal_of("bakers-game"), checked=True)
    client = win().client
    lose(sign_up("Ada"))
    assert "lost your rank" not in words(client.post("/account/sign-in/", SIGN_IN, follow=True))
    assert Win.objects.get().daily_entry
