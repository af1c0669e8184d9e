import re

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.db import connection

from games.models import Game, Player, SolvedDeal, Win
from tests.seat import Seat

from .people import lose, sign_in, sign_up, win


@pytest.fixture
def admin_client(client, admin_user):
    client.post("/admin/login/", {"username": admin_user.username, "password": "password"})
    return client


@pytest.fixture
def ada():
    return win(sign_up("Ada Lovelace")).game.player


def act(admin_client, path, action, row):
    assert (
        admin_client.post(path, {"action": action, "_selected_action": row.pk, "post": "yes"}).status_code
        == 302
    )
    connection.check_constraints()


def test_only_staff_get_in(ada):
    assert sign_in(ada.name).get("/admin/games/player/").url.startswith("/admin/login/")


def test_games_are_found_by_name_deal_number_or_key(admin_client, ada):
    hers, other = ada.games.get(), lose(None, "freecell", 617).game
    Player.objects.filter(games=other).update(name="Bo", name_key="bo")
    for term, found in (("ADA love", [hers]), ("#617", [other]), (hers.key, [hers]), ("9" * 30, [])):
        assert list(admin_client.get("/admin/games/game/", {"q": term}).context["cl"].result_list) == found


def test_no_page_shows_a_card_or_needs_inline_code(admin_client, ada):
    game = Seat("/klondike/3/").play("sw").game
    rows = {"games/game": game, "games/player": ada, "games/win": ada.wins.get(), "auth/user": ada.user}
    for table, row in rows.items():
        for path in (f"/admin/{table}/", f"/admin/{table}/{row.pk}/change/"):
            response = admin_client.get(path)
            assert response.status_code == 200
            assert game.snapshot not in response.text
            assert game.deal.cards not in response.text
            assert not re.search(r"<style|<script>| style=| on[a-z]+=", response.text)


def test_renaming_follows_the_rules_for_names(admin_client, ada):
    sign_up("Bo")
    path = f"/admin/games/player/{ada.pk}/change/"
    assert "Another player has this name" in admin_client.post(path, {"name": "b o"}).text
    admin_client.post(path, {"name": "The  Countess"})
    ada.refresh_from_db()
    assert (ada.name, ada.name_key) == ("The Countess", "thecountess")
    sign_in("Ada Lovelace")


def test_hiding_takes_a_player_off_the_leaderboard_until_shown(admin_client, ada):
    admin_client.post(f"/admin/games/player/{ada.pk}/change/", {"name": ada.name, "hidden": "on"})
    assert not SolvedDeal.objects.exists()
    act(admin_client, "/admin/games/player/", "show", ada)
    assert SolvedDeal.objects.get().fewest.player == ada
    act(admin_client, "/admin/games/player/", "hide", ada)
    assert not SolvedDeal.objects.exists()


def test_removing_an_entry_leaves_the_game(admin_client, ada):
    act(admin_client, "/admin/games/win/", "delete_selected", ada.wins.get())
    assert (Win.objects.count(), SolvedDeal.objects.count(), Game.objects.count()) == (0, 0, 1)


@pytest.mark.parametrize("table", ["games/player", "auth/user"])
def test_deleting_a_player_or_an_account_erases_both(admin_client, ada, table):
    act(admin_client, "/admin/games/player/", "show", ada)
    act(admin_client, f"/admin/{table}/", "delete_selected", ada if table == "games/player" else ada.user)
    assert [model.objects.count() for model in (Player, SolvedDeal, LogEntry)] == [0, 0, 0]
    assert User.objects.get().is_superuser


def test_an_account_with_a_space_in_its_name_can_be_closed(admin_client, ada):
    fields = {"date_joined_0": "2026-01-01", "date_joined_1": "12:00"}
    assert admin_client.post(f"/admin/auth/user/{ada.user_id}/change/", fields).status_code == 302
    assert not User.objects.get(pk=ada.user_id).is_active
