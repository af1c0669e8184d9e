import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client

from games.deals import daily
from games.engine.catalogue import GAMES
from games.models import Player, SolvedDeal
from tests.deals.marks import mark
from tests.seat import Seat

from .people import PASSWORD, lose, sign_in, sign_up, try_signing_in, win


def test_the_download_holds_the_players_own_data_and_no_secret():
    lose(sign_up("Somebody Else"))
    client = sign_up("=Ада")
    won, playing = win(client).game, Seat("/klondike/3/", client).play("sw sw undo").game
    mark(playing.player, playing.deal)

    response = client.get("/account/data/")

    copy = response.json()
    assert response["Content-Disposition"] == 'attachment; filename="cardsite-data.json"'
    assert copy["player"]["name"] == copy["account"]["username"] == "=Ада"
    assert [(game["deal__slug"], game["move_text"]) for game in copy["games"]] == [
        ("2", won.move_text()),
        ("3", playing.move_text()),
    ]
    assert [each["moves"] for each in copy["wins"]] == [won.moves]
    assert [each["reason"] for each in copy["assistances"]] == ["hint"]
    for secret in ("Somebody Else", playing.snapshot, playing.deal.cards, playing.player.user.password):
        assert secret not in response.text


def test_the_download_withholds_the_moves_of_a_live_daily(client):
    deal = daily.fix(daily.today(), GAMES["klondike"], daily.candidate(GAMES["klondike"]), False).deal
    Seat(deal.url(), client).play("sw")
    assert [game["move_text"] for game in client.get("/account/data/").json()["games"]] == [None]


@pytest.mark.parametrize("has_account", [False, True])
def test_deleting_leaves_nothing_of_the_player_and_rebuilds_the_leaderboard(has_account):
    client = win().client
    client.post("/account/", {"name": "Ada"})
    game = Seat(client=client).play("2a").game
    mark(game.player, game.deal)
    other = win().game.player
    if has_account:
        sign_up("Ada", client)
        try_signing_in(Client(), "Ada", "wrong")

    assert (
        "All your data is deleted"
        in client.post("/account/delete/", {"password": PASSWORD}, follow=True).text
    )

    connection.check_constraints()
    assert Player.objects.get() == other
    assert (SolvedDeal.objects.get().players, SolvedDeal.objects.get().fewest.player) == (1, other)
    assert "'Ada'" not in str([list(model.objects.values()) for model in apps.get_models()])
    assert lose(client).game.attempt == 1


def test_an_account_is_deleted_only_with_its_password_and_then_on_every_device():
    here, there = sign_up("Ada"), sign_in("Ada")
    assert "not your password" in here.post("/account/delete/", {"password": "wrong"}).text
    assert User.objects.exists()
    here.post("/account/delete/", {"password": PASSWORD})
    assert "playing as a guest" in there.get("/account/").text


def test_every_row_that_refers_to_a_player_goes_with_them():
    relations = [
        each
        for each in Player._meta.get_fields(include_hidden=True)
        if each.auto_created and each.is_relation
    ]
    assert {each.on_delete.__name__ for each in relations} == {"CASCADE"}
