"""The clock, pausing, the ways that a game ends, and the list of saved games."""

import pytest

from games.engine import rules_for
from games.models import Game
from tests.positions import arranged
from tests.seat import Seat, board_url

pytestmark = pytest.mark.django_db
FREECELL = rules_for("freecell")
NEARLY_WON = arranged(FREECELL, "KC QD", "KD QC", "KH", "KS", home=(11, 11, 12, 12))
BANG = "BANG! You're Dead. You got the Dead Man's Hand."


def test_the_clock_starts_with_the_first_move_and_undo_never_sets_it_back(clock):
    seat = Seat()
    clock.advance(minutes=1)
    assert seat.play("2a").game.elapsed_ms == 0
    for action, total in (("2b", 10), ("undo", 20), ("restart", 30)):
        clock.advance(seconds=10)
        assert seat.play(action).game.elapsed_ms == total * 1000


def test_a_gap_counts_for_five_minutes_at_most(clock):
    seat = Seat().play("2a")
    clock.advance(days=3)
    assert Seat(client=seat.client).state["clock"] == "300000"
    assert seat.play("2b").game.elapsed_ms == 300_000


def test_pause_hides_the_cards_stops_the_clock_and_cannot_be_played_through(clock):
    seat = Seat().play("2a")
    piles = seat.piles
    clock.advance(seconds=7)
    seat.play("pause")
    clock.advance(minutes=2)
    for fields in ({"move": "2b"}, {"do": "undo"}, {"do": "restart"}, {"do": "pause"}):
        assert seat.post(**fields).status_code == 422
        assert "data-card" not in seat.html
    page = Seat(client=seat.client).html
    assert "data-card" not in page
    assert "king of spades" not in page
    assert (seat.play("resume").piles, seat.game.elapsed_ms) == (piles, 7000)


@pytest.mark.parametrize("action", ["pause", "give-up"])
def test_a_game_counts_from_its_first_move(action):
    assert (Seat().post(do=action).status_code, Game.objects.count()) == (422, 0)


def test_giving_up_is_a_loss_and_the_deal_may_be_tried_again():
    seat = Seat().play("2a give-up")
    assert (seat.game.status, "data-to" in seat.html.replace("data-tone", "")) == ("given-up", False)
    assert Seat(client=seat.client).play("2b").game.attempt == 2


def test_finish_is_offered_as_soon_as_sending_cards_home_wins():
    blocked = arranged(FREECELL, "QC KC", "KD QD", "KH", "KS", home=(11, 11, 12, 12))
    seat = Seat(board_url(blocked), autoplay=False)
    assert ">Finish<" not in seat.html
    assert ">Finish<" in seat.play("1a").html
    assert (seat.play("finish").game.status, seat.game.moves) == ("won", 7)


@pytest.mark.parametrize("leaving", ["give-up", "remove"])
def test_a_player_who_leaves_when_only_finish_remains_has_won(leaving):
    seat = Seat(board_url(NEARLY_WON), autoplay=False).play("1a pause")
    if leaving == "remove":
        seat.client.post(seat.state["url"] + "remove/")
    else:
        seat.play(leaving)
    assert (seat.game.status, seat.game.paused) == ("won", False)


def test_no_moves_left_is_said_when_true_and_not_before():
    tops = ("9S 5D", "9C", "9D", "9H", "KC", "KD", "KH")
    seat = Seat(board_url(arranged(rules_for("freecell", cells=1), *tops, fill=True)), autoplay=False)
    assert "No moves left" not in seat.html
    assert seat.play("1a").state["words"].endswith("No moves left.")
    assert "No moves left" not in seat.play("undo").html


def test_saved_games_are_listed_to_resume_or_remove():
    seat = Seat().play("2a")
    Seat("/klondike/5/?draw=3", seat.client).play("sw")
    for page in ("/", "/games/"):
        listing = seat.client.get(page).text
        assert listing.index("Klondike #5") < listing.index("FreeCell #617")
        assert seat.state["url"] in listing
    assert "was removed" in seat.client.post(seat.state["url"] + "remove/", follow=True).text
    assert "FreeCell #617" not in seat.client.get("/games/").text
    assert (seat.game.status, seat.game.move_text()) == ("given-up", "2a")


def test_the_dead_mans_hand_fires_in_the_cells_once_and_play_goes_on():
    seat = Seat(board_url(arranged(FREECELL, "AS", "9D", cells="8C AC 8S", fill=True)), autoplay=False)
    assert (seat.play("1d").state["words"], seat.state["tone"]) == (BANG, "bang")
    assert "Play on" in seat.html
    assert seat.play("21").state["tone"] == ""


def test_the_dead_mans_hand_is_checked_before_autoplay():
    seat = Seat(board_url(arranged(FREECELL, "8S", cells="8C AC AS", fill=True))).play("1d")
    assert (seat.state["words"], seat.piles["b"]) == (BANG, [])


def test_the_dead_mans_hand_fires_on_forty_thieves_foundations():
    position = arranged(rules_for("forty-thieves"), "8S", home=(8, 0, 0, 7, 1, 0, 0, 1), fill=True)
    assert Seat(board_url(position), autoplay=False).play("1h").state["words"] == BANG


@pytest.mark.parametrize(("query", "scores"), [("", "0 10 0 10"), ("?scoring=vegas", "−47 −42 −47 −42")])
def test_klondike_keeps_score_and_undo_takes_it_back(query, scores):
    rules = rules_for("klondike", passes=1 if query else None)
    url = board_url(arranged(rules, "2D", "3S", home=(0, 1, 0, 0), fill=True)).split("?")[0] + query
    seat = Seat(url, autoplay=False)

    def score_after(moves):
        return seat.play(moves).html.split("data-score>")[1].split("<")[0]

    assert [score_after(moves) for moves in ("", "1h", "hd2", "2h")] == scores.split()
    assert score_after("undo undo") == scores.split()[1]
