import re

from games.coach import searches
from games.engine import play
from games.formats.notation import walk
from games.models import Assistance, DealAnalysis, Job
from games.solver import Result, Verdict, solve
from tests.coach.games import LOSING_FREECELL
from tests.lines import WINS
from tests.markup import collapsed
from tests.seat import Seat

NUMBER, MOVES, LOST_AT = LOSING_FREECELL


def reviewed(seat, coach):
    url = seat.state["url"] + "review/"
    seat.client.post(url)
    coach.work()
    return seat.client.get(url, follow=True).text


def strip(page):
    return "".join(verdict[0] for verdict in re.findall(r'data-verdict="(\w+)"', page))


def test_a_review_names_the_move_that_lost_and_one_that_wins(coach):
    seat = Seat(f"/freecell/{NUMBER}/").play(MOVES + " give-up")
    page = collapsed(reviewed(seat, coach))
    assert strip(page) == "wwwwiii"
    assert f"Move {LOST_AT} lost the game: the " in page
    assert "A move that would have won: the " in page
    assert f"You made 6 moves; par is {DealAnalysis.objects.get().par}." in page
    before = walk(MOVES, seat.game.opening)[LOST_AT - 2][1]
    better = walk(Job.objects.get().line, before)[0][0]
    assert solve(play(before, better)).verdict == "winnable"
    assert Assistance.objects.get().reason == "solver"


def test_merely_opening_the_review_of_a_loss_tells_nothing(coach):
    seat = Seat(f"/freecell/{NUMBER}/").play(MOVES + " give-up")
    page = seat.client.get(seat.state["url"] + "review/").text
    assert ("Find the move that lost it" in page, strip(page)) == (True, "")
    assert not Assistance.objects.exists()


def test_an_undecided_position_is_not_blamed(coach, monkeypatch):
    seat = Seat(f"/freecell/{NUMBER}/").play(MOVES + " give-up")
    undecided = walk(MOVES, seat.game.opening)[LOST_AT - 1][1]
    monkeypatch.setattr(
        searches,
        "solve",
        lambda at, **options: Result(Verdict.UNKNOWN) if at == undecided else solve(at, **options),
    )
    page = collapsed(reviewed(seat, coach))
    assert strip(page) == "wwwwuii"
    assert "lost the game" not in page
    assert "It was lost by move 5." in page


def test_giving_up_too_soon_and_an_impossible_deal_are_told_apart(coach):
    assert "could still be won" in reviewed(Seat("/freecell/1/").play("3a give-up"), coach)
    assert "impossible from the start" in reviewed(Seat("/freecell/11982/").play("1a give-up"), coach)


def test_the_review_of_a_win_counts_par_as_a_player_and_is_no_help(coach):
    seat = Seat("/bakers-game/2/").play(WINS["bakers-game", 2])
    page = collapsed(reviewed(seat, coach))
    assert set(strip(page)) == {"w"}
    assert not Assistance.objects.exists()
    rating = DealAnalysis.objects.get()
    assert f"You made {seat.game.moves} moves; par is {rating.par}." in page
    assert Seat("/bakers-game/2/", autoplay=False).play(rating.line).game.moves == rating.par


def test_only_its_player_reviews_a_game_and_only_once_it_is_over(coach, client):
    seat = Seat().play("3a")
    url = seat.state["url"] + "review/"
    assert seat.client.post(url).status_code == 400
    seat.play("give-up")
    assert url in seat.html
    assert client.get(url).status_code == 404
