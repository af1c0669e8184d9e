"""Posting moves: what is refused, and what the reply may hold."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games import play
from games.engine import rules_for
from games.models import Game, PlayedMove
from tests.lines import WINS
from tests.positions import arranged
from tests.seat import Seat, board_url

pytestmark = pytest.mark.django_db
FREECELL, KLONDIKE, THIEVES = map(rules_for, ("freecell", "klondike", "forty-thieves"))


def stored():
    return list(Game.objects.values()), list(PlayedMove.objects.values())


def test_a_move_is_saved_and_answered_with_the_board_and_its_words():
    seat = Seat().play("2a")
    assert seat.piles["a"] == ["KS"]
    assert seat.state["words"] == "Moved the king of spades to cell a."
    assert (seat.game.move_text(), seat.game.moves, seat.state["version"]) == ("2a", 1, "1")


def test_the_board_lists_where_each_card_may_go():
    seat = Seat(board_url(arranged(FREECELL, "9S 8H 7C", "TD", "AD", "", cells="KS KH KD", fill=True)))
    grips = {
        card: (to, tap) for card, to, tap in re.findall(r'"(..)" data-to="(.*?)" data-tap="(.*?)"', seat.html)
    }
    assert grips["9S"] == ("2", "2")
    assert grips["8H"] == ("4", "4")
    assert grips["AD"] == ("hd d 4", "hd")


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"move": "12"}, 422, "cannot go on the"),
        ({"move": "1a"}, 422, "Cell a already holds the king of spades."),
        ({"move": "1e"}, 422, "has no such pile"),
        ({"move": "sw"}, 422, "has no stock"),
        ({"do": "redo"}, 422, "nothing to redo"),
        ({"do": "finish"}, 422, "does not win yet"),
        ({"do": "resume"}, 422, "not paused"),
        ({"move": "2b", "version": "0"}, 409, "moved on"),
        ({"move": "2b", "version": "7"}, 409, "moved on"),
        ({"move": "<script>"}, 400, "“<script>” is not a move"),
        ({"move": "\0"}, 400, "is not a move"),
        ({}, 400, "is not a move"),
    ],
)
def test_a_refusal_carries_the_true_board_and_the_reason_and_changes_nothing(fields, status, cause):
    seat = Seat().play("2a")
    piles, rows = seat.piles, stored()
    assert seat.post(**fields).status_code == status
    assert cause in seat.state["words"]
    assert "<script>" not in seat.html
    assert (seat.piles, stored(), seat.state["tone"]) == (piles, rows, "refusal")


@pytest.mark.parametrize("fields", [{"move": "2a", "version": ""}, {"version": "9" * 5000}, {"do": "win"}])
def test_a_malformed_post_gets_a_clear_400(fields):
    response = Seat().post(**fields)
    assert (response.status_code, "data-problem" in response.text, stored()) == (400, True, ([], []))


@pytest.mark.parametrize("before", ["", "2a"])
def test_a_request_sent_twice_moves_once(before):
    seat = Seat().play(before)
    first_try = dict(seat.state)
    seat.play("3b")
    seat.state = first_try
    assert seat.post(move="3b").status_code == 409
    assert seat.piles["b"] == ["KC"]
    assert Game.objects.get().ply == len(before.split()) + 1


def test_a_first_move_sent_again_after_the_game_ended_begins_no_new_attempt():
    seat = Seat()
    late = Seat(client=seat.client)
    seat.play("2a give-up")
    assert late.post(move="2a").status_code == 409
    assert Game.objects.count() == 1
    assert late.play("2a").game.attempt == 2


def test_a_tab_that_missed_a_move_and_its_undo_is_stale():
    one = Seat().play("2a")
    two = Seat(client=one.client)
    one.play("2b undo")
    assert two.post(move="3c").status_code == 409
    assert two.play("3c").game.move_text() == "2a 3c"


@pytest.mark.parametrize("cells", [4, 3], ids=["a later move", "the first move"])
def test_of_two_requests_that_read_the_same_game_one_is_stale(cells):
    game = Seat().play("2a").game
    one, two = (play.open_deal(game.player, game.deal, rules_for("freecell", cells=cells)) for _ in range(2))
    play.move(one, "3b")
    rows = stored()
    with pytest.raises(play.Stale):
        play.move(two, "4c")
    assert stored() == rows


def test_nobody_else_can_see_move_in_or_remove_a_game():
    url, stranger = Seat().play("2a").state["url"], Seat("/freecell/1/").play("1a")
    rows = stored()
    for client in (stranger.client, Client()):
        assert client.get(url).status_code == 404
        assert client.post(url, {"move": "2b", "version": 1}).status_code == 404
        assert client.post(f"{url}remove/").status_code == 404
    assert stored() == rows


@pytest.mark.parametrize(
    ("rules", "columns", "twin_columns"),
    [(KLONDIKE, ["2C 3C|9H", "8S"], ["3C 2C|9H", "8S"]), (THIEVES, ["9H", "8H"], ["9H", "8H"])],
    ids=["klondike", "forty-thieves"],
)
def test_games_that_differ_only_in_hidden_cards_get_the_same_replies(rules, columns, twin_columns):
    def replies(columns, stock):
        url = board_url(arranged(rules, *columns, stock=stock, fill=True))
        seat = Seat(url)
        sent = [seat.html, seat.play("21").html, seat.play("sw").html, seat.client.get(url).text]
        # Addresses, tokens and the clock differ by chance.
        return [re.sub(r"[0-9a-f]{16,}|\w{64}|board \w{5}|clock\S*|\d:\d\d", "", html) for html in sent]

    assert replies(columns, "KD QD JD") == replies(twin_columns, "KD JD QD")


def test_a_move_costs_three_queries_however_long_the_game():
    seat = Seat().play("2a " + "ab ba " * 20)
    with CaptureQueriesContext(connection) as queries:
        seat.play("ab")
    verbs = [query["sql"].split()[0] for query in queries]
    assert [verb for verb in verbs if verb not in ("SAVEPOINT", "RELEASE")] == ["SELECT", "UPDATE", "INSERT"]


def test_a_game_has_a_limit_on_its_length(monkeypatch):
    monkeypatch.setattr(play.actions, "MOST_MOVES", 2)
    seat = Seat().play("2a ab")
    assert (seat.post(move="ba").status_code, seat.state["words"]) == (
        422,
        "A game can hold 2 moves. Undo some, or restart.",
    )


@pytest.mark.parametrize(("key", "number"), WINS)
def test_every_game_can_be_won_and_is_then_closed(key, number):
    seat = Seat(f"/{key}/{number}/").play(WINS[key, number])
    assert (seat.game.status, "You won!" in seat.html) == ("won", True)
    rows = stored()
    for action in ("undo", "restart", "give-up", "finish", "pause"):
        assert seat.post(do=action).status_code == 422
    assert stored() == rows
    assert Seat(f"/{key}/{number}/", seat.client).state["attempt"] == "2"


def test_without_scripts_a_move_redirects_and_its_words_follow(client):
    client.get("/freecell/617/")
    response = client.post("/freecell/617/", {"move": "2a", "version": 0}, follow=True)
    assert response.redirect_chain == [(Game.objects.get().get_absolute_url(), 302)]
    assert 'role="status" data-tone="note">Moved the king of spades to cell a.<' in response.text
    assert 'role="status" data-tone=""><' in client.get("/freecell/617/").text
