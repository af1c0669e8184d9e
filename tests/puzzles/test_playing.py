import re
from html import unescape

import pytest
from django.contrib.auth.models import User

from games import accounts
from games.accounts import personal_data
from games.models import Player, Puzzle, PuzzleTry, Win
from games.puzzles import choosing, ratings
from tests.coach.asking import ask
from tests.puzzles.samples import ANSWER, stored_puzzle
from tests.seat import Seat

pytestmark = pytest.mark.django_db


def test_any_line_that_meets_the_goal_solves_it_and_moves_both_ratings():
    puzzle = stored_puzzle()
    seat = Seat(puzzle.get_absolute_url())
    assert "Send the ace of hearts home in 3 moves" in seat.html
    assert "1 move left" in seat.play("1d 1c").html
    assert "Solved!" in seat.play("1h").html
    assert (PuzzleTry.objects.get().rating > 1500, Puzzle.objects.get().rating < puzzle.rating) == (
        True,
        True,
    )
    assert not Win.objects.exists()


def test_a_miss_opens_the_answer_and_only_the_first_try_is_rated():
    puzzle = stored_puzzle()
    seat, answer = Seat(puzzle.get_absolute_url()), f"{puzzle.get_absolute_url()}answer/?at=3"
    assert seat.client.get(answer).status_code == 403
    assert "Not this time" in seat.play("1a 1b 1c").html
    assert "Moved the ace of hearts home" in seat.client.get(answer).text
    missed = PuzzleTry.objects.get().rating
    assert "Only a first try" in Seat(puzzle.get_absolute_url(), seat.client).play(ANSWER).html
    assert PuzzleTry.objects.get().rating == missed < 1500


def test_there_is_no_undo_or_hint_but_one_may_give_up_at_once(coach):
    seat = Seat(stored_puzzle().get_absolute_url()).play("1a")
    assert (seat.post(do="undo").status_code, ask(seat)["state"]) == (422, "refused")
    assert "Not this time" in Seat(stored_puzzle("6C").get_absolute_url()).play("give-up").html


def test_a_position_that_was_played_before_it_became_a_puzzle_is_not_rated():
    board = stored_puzzle().deal.url()
    Puzzle.objects.all().delete()
    client = Seat(board).play("1a").client
    Seat(stored_puzzle().get_absolute_url(), client).play(ANSWER)
    assert PuzzleTry.objects.get().rating == 1500


def test_the_next_puzzle_is_the_nearest_untried_one_and_the_days_stays_fixed(client):
    puzzles = [stored_puzzle(top) for top in ("5C", "6C", "7C")]
    for puzzle, mu in zip(puzzles, (10, 26, 35), strict=True):
        Puzzle.objects.filter(pk=puzzle.pk).update(mu=mu)
    assert client.get("/puzzles/next/").url == puzzles[1].get_absolute_url()
    Seat(puzzles[1].get_absolute_url(), client).play(ANSWER)
    assert client.get("/puzzles/next/").url == puzzles[2].get_absolute_url()
    assert "Your rating, from 1500 to" in client.get("/puzzles/").text
    stored_puzzle("8C")
    assert choosing.of_the_day() == puzzles[2]


def next_from(seat):
    link = unescape(re.search(r'href="(/puzzles/next/[^"]*)"', seat.client.get(seat.state["url"]).text)[1])
    return seat.client.get(link)


def test_next_puzzle_goes_through_them_all_and_passing_over_costs_nothing(client):
    urls = [stored_puzzle(top).get_absolute_url() for top in ("5C", "6C", "7C")]
    assert [next_from(Seat(url, client)).url for url in urls] == [*urls[1:], urls[0]]
    assert not PuzzleTry.objects.exists()


def test_next_puzzle_never_reloads_the_only_one():
    assert "No new FreeCell puzzle is ready" in next_from(Seat(stored_puzzle().get_absolute_url())).text


@pytest.mark.parametrize("way_out", ["/puzzles/", "/puzzles/next/", "another"])
def test_leaving_after_a_move_is_a_miss(way_out):
    left, other = stored_puzzle(), stored_puzzle("6C")
    seat = Seat(left.get_absolute_url()).play("1a")
    assert Seat(left.get_absolute_url(), seat.client).state["status"] == "playing"
    seat.client.get(other.get_absolute_url() if way_out == "another" else way_out)
    missed = PuzzleTry.objects.get()
    assert (missed.puzzle, missed.solved, missed.rating < 1500) == (left, False, True)


def test_the_chosen_game_and_goal_hold_for_the_next_puzzle(client):
    home, space, more = (stored_puzzle(top) for top in ("5C", "6C", "7C"))
    Puzzle.objects.exclude(pk=home.pk).update(goal_key="space 4")
    assert client.get("/puzzles/next/?game=freecell&goal=space").url == space.get_absolute_url()
    assert next_from(Seat(more.get_absolute_url(), client)).url == space.get_absolute_url()
    assert client.get("/puzzles/next/?game=freecell&goal=any").url == home.get_absolute_url()
    assert "No new Cruel puzzle" in client.get("/puzzles/next/?game=cruel").text
    assert "Finish a run" in client.get("/puzzles/?game=simple-simon").text
    assert client.get("/puzzles/?game=klondike").status_code == 404


def test_merging_downloading_and_deleting_cover_puzzles():
    first, second = stored_puzzle(), stored_puzzle("6C")
    user, account = (
        User.objects.create(username="ada"),
        Seat(first.get_absolute_url()).play("1a 1b 1c").game.player,
    )
    accounts.adopt(account, user)
    guest = Seat(first.get_absolute_url()).play(ANSWER)
    accounts.adopt(Seat(second.get_absolute_url(), guest.client).play(ANSWER).game.player, user)
    assert list(ratings.tries_of(account).values_list("puzzle", "solved")) == [
        (first.pk, False),
        (second.pk, True),
    ]
    assert len(personal_data.copy_of(Player.objects.get())["puzzle_tries"]) == 2
    personal_data.erase(Player.objects.get())
    assert (PuzzleTry.objects.count(), Puzzle.objects.count()) == (0, 2)
