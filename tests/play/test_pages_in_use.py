"""What a page posts besides plain moves: cards carried, a name for each post, and its coming and going."""

import re
from datetime import timedelta

import pytest
from django.db.models import F

from games.engine import rules_for
from games.models import Game
from tests.markup import collapsed
from tests.positions import arranged
from tests.seat import Seat, board_url

pytestmark = pytest.mark.django_db


def let_pass(seconds):
    Game.objects.update(played_at=F("played_at") - timedelta(seconds=seconds))


def seconds_on(seat):
    return int(Seat(seat.state["url"], seat.client).state["clock"]) // 1000


@pytest.mark.parametrize(
    ("url", "carried", "text"),
    [
        ("/freecell/1/", "6S 1 1 b", "1b"),
        ("/freecell/1/", "6S 1 1", "1a"),
        ("/pyramid/1/", "AS 1 p22 p28", "AS+QH"),
        ("/pyramid/1/", "4H 1 s w", "sw"),
        ("/tripeaks/1/", "3C 1 p24", "3C"),
    ],
)
def test_a_carried_card_makes_the_move_that_was_meant(url, carried, text):
    seat = Seat(url)
    assert seat.post(carry=carried).status_code == 200
    assert seat.game.move_text() == text


def test_a_card_that_autoplay_took_first_is_no_fault_but_one_that_is_gone_is_named():
    seat = Seat(board_url(arranged(rules_for("freecell"), "KS AH 9D", fill=True))).play("1a")
    version = seat.state["version"]
    assert (seat.post(carry="AH 1 1").status_code, seat.state["version"]) == (200, version)
    assert (seat.post(carry="9D 1 1 b").status_code, seat.state["words"]) == (
        422,
        "The 9 of diamonds is no longer in column 1.",
    )


def test_guessing_at_a_hidden_card_tells_nothing():
    seat = Seat("/klondike/1/")
    replies = [
        seat.post(carry=f"{code} 9 2 3") and seat.state["words"].replace(name, "")
        for code, name in [("2D", "2 of diamonds"), ("2C", "2 of clubs")]
    ]
    assert replies[0] == replies[1]


def test_a_post_sent_again_shows_that_it_was_saved_and_a_refused_one_does_not():
    seat = Seat()
    first = dict(seat.state)
    seat.post(move="3a", post="page.1")
    assert (seat.post(move="4a", post="page.2").status_code, seat.state["post"]) == (422, "page.1")
    seat.state = first
    assert (seat.post(move="3a", post="page.1").status_code, seat.state["post"]) == (409, "page.1")


def test_the_clock_stops_while_the_page_is_away():
    seat = Seat().play("3a")
    let_pass(43)
    seat.post(do="away", post="one")
    let_pass(1000)
    assert (seconds_on(seat), "0:43" in seat.client.get("/games/").text) == (43, True)
    seat.post(do="back", post="two")
    seat.post(do="away", post="one")  # from the page before a reload, arriving late
    let_pass(10)
    assert (seconds_on(seat), seat.state["version"]) == (53, "1")


def test_a_game_is_listed_with_the_time_that_it_opens_at_though_no_page_said_goodbye():
    seat = Seat().play("3a")
    let_pass(1000)
    assert (seconds_on(seat), "5:00" in seat.client.get("/games/").text) == (300, True)


def test_a_whole_pass_with_nothing_played_is_pointed_out_until_a_card_is():
    seat = Seat("/klondike/1/?draw=3", autoplay=False).play("sw " * 8)
    assert "whole stock" not in seat.html
    assert all(
        words in seat.play("sw").html
        for words in ("whole stock", "Undo a move", "Get a hint", "Try a new deal")
    )
    assert "whole stock" not in seat.play("5h").html
    assert "whole stock" in seat.play("undo").html


def test_tripeaks_shows_the_present_run():
    seat = Seat("/tripeaks/1/")
    runs = [
        re.search(r"data-run>(\d+)", seat.play(move).html)[1] for move in ("3C", "4C", "5C", "sw", "undo")
    ]
    assert runs == ["1", "2", "3", "0", "3"]


def test_giving_up_asks_first_without_scripts():
    seat = Seat().play("3a")
    asked = collapsed(seat.client.get(seat.state["url"], {"confirm": "give-up"}).text)
    assert ('aria-labelledby="give-up-title" open' in asked, seat.game.is_over) == (True, False)


def test_a_limited_stock_shows_which_pass_it_is():
    assert "data-pass>2 of 3<" in Seat("/pyramid/5/").play("sw " * 25).html
    assert "data-pass" not in Seat("/klondike/5/").html
