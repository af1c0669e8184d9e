"""What goes with a player besides the rows that point at them: uploads and sessions."""

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client

from games.accounts import personal_data
from games.engine import deal, rules_for, shuffled
from games.formats import write_board
from games.models import Deal, Player, Puzzle
from tests.seat import Seat

from .people import PASSWORD, sign_in, sign_up


def deck(client, number=617):
    cards = " ".join(card.code for card in shuffled(number))
    return client.post("/decks/play/", {"game": "freecell", "cards": cards}).url


def board(client):
    return client.post(
        "/boards/", {"game": "freecell", "text": write_board(deal(rules_for("freecell"), 1))}
    ).url


def solved_board(client):
    return client.post(
        "/solve/", {"game": "freecell", "board": write_board(deal(rules_for("freecell"), 1))}
    ).url


def position_tried_again(client):
    seat = Seat(deck(client), client).play("2a 2b give-up")
    return client.post(seat.state["url"] + "again/", {"at": 1}).url


def delete(client):
    assert (
        "All your data is deleted"
        in client.post("/account/delete/", {"password": PASSWORD}, follow=True).text
    )
    connection.check_constraints()


@pytest.mark.usefixtures("coach")
@pytest.mark.parametrize("upload", [deck, board, solved_board, position_tried_again])
def test_an_upload_goes_with_its_player_even_if_made_as_a_guest(upload, client):
    sign_up("Ada")
    link = upload(client)
    assert Client().get(link).status_code == 200
    delete(sign_in("Ada", client))
    assert Client().get(link).status_code == 404
    assert not Deal.objects.filter(source="custom").exists()


def test_a_friend_keeps_their_game_of_a_deck_whose_link_has_gone(client):
    link = deck(client)
    friend = Seat(link).play("2a")
    delete(client)
    assert Client().get(link).status_code == 404
    assert Seat(friend.state["url"], friend.client).play("2b").game.ply == 2
    delete(friend.client)
    assert not Deal.objects.exists()


def test_a_link_lasts_while_anyone_who_uploaded_that_deck_remains():
    ada, bo, friend = Client(), Client(), Client()
    link = deck(ada)
    assert deck(bo) == link
    Seat(link, friend).play("2a")
    for client, status in ((friend, 200), (ada, 200), (bo, 404)):
        delete(client)
        assert Client().get(link).status_code == status


def test_a_puzzle_outlasts_a_player_who_pasted_its_board(client):
    board(client)
    puzzle = Puzzle.objects.create(deal=(pasted := Deal.objects.get()), mu=25, sigma=8)
    delete(client)
    assert Deal.objects.get(puzzle=puzzle).slug == pasted.slug


def test_many_uploads_lose_their_links_at_once_and_go_in_steps(client, monkeypatch):
    links = [deck(client, number) for number in range(1, 6)]
    monkeypatch.setattr(personal_data, "UPLOADS_A_STEP", 2)
    monkeypatch.setattr(personal_data.pacing, "begin", lambda step: step())
    assert not personal_data.erase(Player.objects.get())
    assert {Client().get(link).status_code for link in links} == {404}
    assert personal_data.finish_erasing()
    assert not Deal.objects.exists()


def test_the_sessions_of_every_device_go_and_nobody_elses():
    other, here = sign_up("Bo"), sign_up("Ada")
    # This gives the session another key.
    new = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    sign_in("Ada").post("/account/password/", {"old_password": PASSWORD} | new)
    delete(sign_in("Ada", here))
    assert Session.objects.get().pk == other.session.session_key
