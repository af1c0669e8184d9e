import pytest
from django.contrib.auth.models import User
from django.test import Client

from games import accounts
from games.models import Game, Player, SolvedCount, SolvedDeal, Win
from tests.deals.marks import mark
from tests.seat import Seat

from .people import PASSWORD, lose, sign_in, sign_up, try_signing_in, win


def test_looking_at_the_pages_stores_nobody(client):
    for path in ("", "sign-up/", "sign-in/", "reset/", "data/", "delete/"):
        assert client.get(f"/account/{path}").status_code == 200
    assert not Player.objects.exists()


def test_signing_up_keeps_the_win_under_the_new_name():
    seat = win()
    sign_up("Ada Lovelace", seat.client)
    player = Player.objects.get()
    assert (player.name, player.user.username, player.guest_key) == ("Ada Lovelace", "Ada Lovelace", None)
    assert Win.objects.get().player == player
    assert seat.client.get(seat.state["url"]).status_code == 200


def test_a_guest_may_sign_up_under_the_name_that_they_have():
    seat = lose()
    sign_up(name := seat.game.player.name, seat.client)
    assert User.objects.get().player.name == name


def test_a_game_goes_on_on_another_device():
    first = Seat().play("2a")
    sign_up("Ada", first.client)
    second = Seat(first.state["url"], sign_in("Ada")).play("2b")
    assert second.game.ply == 2


def test_signing_in_merges_games_attempts_wins_marks_and_settings():
    home, away = sign_up("Ada"), Client()
    home.post("/settings/", {"autoplay": "on", "felt": "blue"})
    away.post("/settings/", {"autoplay": "on", "felt": "wine", "theme": "dark"})
    seats = [lose(away), win(home), win(away), lose(home), lose(away, "freecell", 1)]
    games = [seat.game for seat in seats]
    for game in (games[0], games[1], games[4]):
        mark(game.player, game.deal)

    sign_in("Ada", away)

    ada = Player.objects.get()
    assert [Game.objects.get(pk=game.pk, player=ada).attempt for game in games] == [1, 2, 3, 4, 1]
    assert ada.wins.count() == 2
    assert SolvedDeal.objects.get().players == 1
    assert set(SolvedCount.objects.values_list("player", "deals")) == {(ada.pk, 1)}
    assert {mark.deal for mark in ada.assistance.all()} == {games[0].deal, games[4].deal}
    assert (ada.preferences["felt"], ada.preferences["theme"]) == ("blue", "dark")
    assert lose(away).game.attempt == 5


def test_an_owner_who_has_never_played_takes_the_guests_row():
    owner = User.objects.create_superuser("Owner", password=PASSWORD)
    seat = lose()
    sign_in("owner", seat.client)
    assert seat.game.player.user == owner


def test_a_doubled_sign_in_merges_once():
    guest = lose().game.player
    sign_up("Ada")
    for _ in range(2):
        accounts.adopt(guest, User.objects.get())
    assert Player.objects.get().games.count() == 1


def test_signing_out_leaves_a_new_guest_and_the_old_cookie_opens_nothing():
    seat = Seat().play("2a")
    old_cookie = seat.client.cookies["guest"].value
    client = sign_up("Ada", seat.client)
    assert client.get("/account/sign-out/").status_code == 405
    client.post("/account/sign-out/")
    assert client.get(seat.state["url"]).status_code == 404
    assert lose(client).game.player.user is None
    client.cookies["guest"] = old_cookie
    assert client.get(seat.state["url"]).status_code == 404


def test_signing_out_again_does_not_discard_a_guest():
    seat = Seat().play("2a")
    seat.client.post("/account/sign-out/")
    assert seat.client.get(seat.state["url"]).status_code == 200


def test_one_account_is_never_merged_into_another():
    sign_up("Ada")
    try_signing_in(lose(sign_up("Bo")).client, "Ada")
    assert Game.objects.get().player.name == "Bo"


@pytest.mark.parametrize("typed", ["Ada", "ADA", " ada ", "Émilie du Châtelet", "émiliedu châtelet"])
def test_an_account_answers_to_its_first_name_and_its_present_one(typed):
    sign_up("Ada").post("/account/", {"name": "Émilie du Châtelet"})
    assert sign_in(typed).session["_auth_user_id"] == str(User.objects.get().pk)


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ("short", "short", "too short"),
        ("password123", "password123", "too common"),
        ("Ada Lovelace", "Ada Lovelace", "too similar"),
        (PASSWORD, "another", "didn’t match"),
    ],
)
def test_a_poor_password_is_refused_and_the_name_stays_in_the_form(client, first, second, cause):
    fields = {"username": "Ada Lovelace", "password1": first, "password2": second}
    page = client.post("/account/sign-up/", fields).text
    assert cause in page
    assert 'value="Ada Lovelace"' in page
    assert not User.objects.exists()


def test_a_name_lost_in_a_race_leaves_no_account(client, monkeypatch):
    Client().post("/account/", {"name": "Ada"})
    monkeypatch.setattr(accounts.membership, "free_name", lambda typed, player: typed)
    fields = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    assert "Another player has this name" in client.post("/account/sign-up/", fields).text
    assert "Another player has this name" in client.post("/account/", {"name": "ada"}).text
    assert (User.objects.count(), Player.objects.count()) == (0, 1)


@pytest.mark.parametrize(("wanted", "reached"), [("/games/", "/games/"), ("//example.org/", "/account/")])
def test_signing_in_leads_on_only_within_the_site(client, wanted, reached):
    sign_up("Ada")
    assert (
        client.post("/account/sign-in/", {"username": "Ada", "password": PASSWORD, "next": wanted}).url
        == reached
    )
