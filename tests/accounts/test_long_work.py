"""Hiding and deleting a player who has more wins than one transaction should take."""

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client

from games import accounts, leaderboard
from games.accounts import personal_data
from games.leaderboard import pacing, rebuilding
from games.models import Assistance, Deal, Erasure, Game, Player, Rebuild, SolvedDeal, Win
from tests.benchmarks.leaderboard_rows import fill, token_of
from tests.leaderboard.wins import assert_summaries_stand, words

from .people import sign_up

STEP = 4


@pytest.fixture
def busy(monkeypatch):
    """A guest with a few steps' worth of wins, among others."""
    monkeypatch.setattr(rebuilding, "DEALS_A_STEP", STEP)
    monkeypatch.setattr(personal_data, "GAMES_A_STEP", STEP)
    monkeypatch.setattr(pacing, "sleep", lambda _: None)
    fill(50)
    player = Player.objects.get(pk=1)
    assert player.wins.count() > 3 * STEP
    player.client = Client()
    player.client.cookies["guest"] = token_of(player.pk)
    return player


def entries(player):
    return Win.objects.filter(player=player, best_by_moves=True).count()


def test_hiding_takes_the_page_at_once_and_the_entries_step_by_step(busy, client):
    wins = entries(busy)
    assert not accounts.set_hidden(busy, True)
    assert entries(busy) == wins - STEP
    assert client.get(busy.get_absolute_url()).status_code == 404
    for query in ("", "?by=streak", "?by=puzzles"):
        assert busy.name not in words(client.get(f"/leaderboard/players/{query}"))
    assert not leaderboard.finish_pending(seconds=0)
    assert leaderboard.finish_pending()
    assert entries(busy) == SolvedDeal.objects.filter(fewest__player=busy).count() == 0
    assert_summaries_stand()


def test_showing_again_before_hiding_has_finished_restores_everything(busy):
    wins = entries(busy)
    accounts.set_hidden(busy, True)
    rebuilding._rebuild_some(busy.pk)
    accounts.set_hidden(busy, False)
    accounts.set_hidden(Player.objects.get(pk=2), True)
    assert leaderboard.finish_pending()
    assert entries(busy) == wins
    assert_summaries_stand()


def test_a_merge_takes_over_unfinished_work(busy):
    account, wins = Player.objects.get(pk=2), entries(busy)
    accounts.adopt(account, user := User.objects.create(username="Ada"))
    accounts.set_hidden(busy, True)
    accounts.adopt(busy, user)
    assert leaderboard.finish_pending()
    assert entries(account) >= wins
    assert_summaries_stand()


def test_a_request_goes_on_once_its_first_step_is_committed(busy, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        accounts.set_hidden(busy, True)
    assert (entries(busy), Rebuild.objects.count()) == (0, 0)


def test_deleting_says_that_games_remain_until_they_are_gone(busy):
    games, others = busy.games.count(), Game.objects.exclude(player=busy).count()
    sign_up("Ada", busy.client)
    page = words(busy.client.post("/account/delete/", {"password": "four aces and a king"}, follow=True))
    assert "still being deleted" in page
    assert "All your data is deleted" not in page
    assert busy.games.count() == games - STEP
    assert not User.objects.exists()
    assert "Ada" not in words(Client().get("/leaderboard/"))
    assert accounts.free_name("Ada", Player()) == "Ada"
    connection.check_constraints()

    assert personal_data.finish_erasing()
    connection.check_constraints()
    assert (Player.objects.filter(pk=busy.pk).count(), Erasure.objects.count()) == (0, 0)
    assert Game.objects.count() == others
    assert_summaries_stand()


def test_a_player_being_deleted_cannot_be_shown_again(busy):
    personal_data.erase(busy)
    accounts.set_hidden(busy, False)
    assert Player.objects.get(pk=busy.pk).hidden


def test_other_tables_are_emptied_in_steps_too(busy, monkeypatch):
    monkeypatch.setattr(personal_data, "ROWS_A_STEP", 10)
    player = Player.objects.create(name="Bo", name_key="bo")
    Assistance.objects.bulk_create(Assistance(player=player, deal=deal) for deal in Deal.objects.all())
    assert not personal_data.erase(player)
    assert player.assistance.count() == Deal.objects.count() - 10
    assert personal_data.finish_erasing()
    assert not Assistance.objects.exists()


@pytest.mark.parametrize(
    ("action", "said"), [("hide", "remaining entries"), ("delete_selected", "any that remain")]
)
def test_the_admin_is_told_that_work_remains(busy, admin_client, action, said):
    fields = {"action": action, "_selected_action": busy.pk, "post": "yes"}
    assert said in admin_client.post("/admin/games/player/", fields, follow=True).text
