from datetime import timedelta

import pytest

from games.deals import daily, dealing
from games.engine import deal, legal_moves, play, rules_for
from games.formats import write_board
from games.models import Assistance
from tests.coach.asking import answer, ask
from tests.lines import WINS
from tests.seat import Seat

FREECELL = rules_for("freecell")


@pytest.fixture
def todays(db):
    return daily.fix(daily.today(), FREECELL, dealing.numbered(FREECELL, 617), checked=True)


def marked_numbers():
    return set(Assistance.objects.exclude(deal__number=None).values_list("deal__variant", "deal__number"))


@pytest.mark.parametrize("question", ["hint", "longer", "lamp", "rewind"])
def test_there_is_no_coach_on_the_daily(coach, todays, question):
    assert "no coach until" in ask(Seat().play("3a"), question)["words"]
    assert not Assistance.objects.exists()


def test_other_options_and_a_pasted_copy_do_not_get_round_it(coach, todays):
    copy = dealing.from_board(deal(FREECELL, 617))
    for url in ("/freecell/617/?cells=3", "/bakers-game/617/", copy.url()):
        assert "no coach until" in ask(Seat(url))["words"]
    assert answer(Seat("/freecell/618/"), coach)["state"] == "winnable"


def test_giving_up_the_daily_opens_the_coach_but_not_the_solution(coach, todays):
    seat = Seat().play("3a give-up")
    assert seat.client.post("/solve/", {"number": "617"}).status_code == 403
    seat.client.post(seat.state["url"] + "review/")
    assert marked_numbers() == {("freecell", 617)}
    assert answer(Seat(client=seat.client), coach)["state"] == "winnable"
    assert seat.client.get("/solve/freecell/number/617/?download=1").status_code == 403


def test_winning_the_daily_or_its_end_opens_the_solution(coach, todays, client):
    seat = Seat().play(WINS["freecell", 617])
    assert seat.client.post("/solve/", {"number": "617"}).status_code == 302
    assert not seat.game.win.assisted
    assert client.post("/solve/", {"number": "617"}).status_code == 403
    todays.day -= timedelta(days=1)
    todays.save()
    assert client.post("/solve/", {"number": "617"}).status_code == 302


def test_the_daily_is_known_as_a_board_after_moves_and_in_another_order(coach, todays, client):
    position = deal(FREECELL, 617)
    for _ in range(3):
        position = play(position, legal_moves(position)[0])
    board = write_board(position._replace(columns=position.columns[::-1]))
    response = client.post("/solve/", {"board": board})
    assert (response.status_code, "daily deal" in response.text) == (403, True)


@pytest.mark.parametrize(
    ("game", "number"),
    [("freecell", 1), ("freecell", 1_000_000), ("klondike", 31465), ("forty-thieves", 765_432)],
)
def test_pasting_a_numbered_deal_marks_that_deal(coach, client, game, number):
    client.post("/solve/", {"game": game, "board": write_board(deal(rules_for(game), number))})
    assert marked_numbers() == {(game, number)}


def test_pasting_a_game_of_ones_own_marks_it_whatever_its_number(coach):
    seat = Seat("/freecell/5000000000/").play("1a 2b")
    Seat("/freecell/2/", seat.client).play("1a")
    seat.client.post("/solve/", {"board": write_board(seat.game.position)})
    assert marked_numbers() == {("freecell", 5_000_000_000)}
