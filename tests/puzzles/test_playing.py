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
    assert "1 left" in seat.play("1d 1c").html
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
