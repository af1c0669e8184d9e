from datetime import timedelta

import pytest

from games.deals import daily, dealing
from games.engine import deal, rules_for
from games.formats import write_board
from games.models import Assistance, Deal, Player, SolvedDeal, Win
from tests.accounts.people import sign_in, sign_up
from tests.coach.asking import answer, ask
from tests.deals.disguises import disguised
from tests.lines import WINS
from tests.seat import Seat

FREECELL = rules_for("freecell")


@pytest.fixture
def todays(db):
    return daily.fix(daily.today(), FREECELL, dealing.numbered(FREECELL, 617), checked=True)


def marked_numbers():
    return set(Assistance.objects.exclude(deal__number=None).values_list("deal__variant", "deal__number"))


def test_a_hint_on_the_daily_is_given_and_marks_it_but_the_lamp_waits_for_one(coach, todays):
    seat = Seat().play(WINS["freecell", 617].split()[0])
    assert "would cost your rank" in ask(seat, "lamp")["words"]
    assert not Assistance.objects.exists()
    assert answer(seat, coach)["state"] == answer(seat, coach, "lamp")["state"] == "winnable"
    assert marked_numbers() == {("freecell", 617)}


def test_a_copy_of_the_daily_is_closed_until_the_daily_has_been_played_out(coach, todays):
    seat = Seat().play(WINS["freecell", 617].split()[0])
    copies = ("/bakers-game/617/", dealing.from_board(disguised(seat.game.position)).url())
    assert [seat.client.get(url).status_code for url in copies] == [403, 403]
    seat.play("give-up")
    assert ask(copy := Seat(copies[1], seat.client), "deal")["verdict"] == "withheld"
    assert answer(copy, coach)["state"] == "winnable"
    assert marked_numbers() == {("freecell", 617)}
    assert answer(Seat("/freecell/618/"), coach)["state"] == "winnable"


def test_only_the_end_of_its_day_opens_the_dailys_solution(coach, todays):
    seat = Seat().play(WINS["freecell", 617])
    assert seat.client.post("/solve/", {"number": "617"}).status_code == 403
    todays.day -= timedelta(days=1)
    todays.save()
    assert seat.client.post("/solve/", {"number": "617"}).status_code == 302


@pytest.mark.parametrize("solved_first", [True, False])
def test_a_guests_win_is_with_help_if_the_account_had_help_before_it(coach, solved_first):
    ada = sign_up()
    if solved_first:
        ada.post("/solve/", {"number": "617"})
    seat = Seat().play(WINS["freecell", 617])
    ada.post("/solve/", {"number": "617"})
    sign_in(client=seat.client)
    win = Win.objects.get()
    assert (win.player.name, win.assisted, win.best_by_moves) == ("Ada", solved_first, True)
    assert SolvedDeal.objects.get().assisted == solved_first


def test_a_board_that_is_refused_is_not_stored(coach, todays, client):
    response = client.post("/solve/", {"board": write_board(disguised(deal(FREECELL, 617)))})
    assert (response.status_code, "daily deal" in response.text) == (403, True)
    assert (Deal.objects.count(), Player.objects.count()) == (1, 0)


def test_a_copy_of_a_game_in_progress_is_no_lamp_for_nothing(coach):
    seat = Seat("/freecell/1/").play("1a")
    url = dealing.from_board(disguised(seat.game.position)).url()
    assert ask(Seat(url), "deal")["verdict"] == "checking"
    coach.work()
    assert [ask(Seat(url, client), "deal")["verdict"] for client in (None, seat.client)] == [
        "winnable",
        "withheld",
    ]


@pytest.mark.parametrize(
    ("game", "number"),
    [
        ("freecell", 1),
        ("freecell", 1_000_000),
        ("klondike", 31465),
        ("forty-thieves", 765_432),
        ("pyramid", 77),
        ("spider", 9),
    ],
)
def test_pasting_a_numbered_deal_marks_that_deal(coach, client, game, number):
    client.post("/solve/", {"game": game, "board": write_board(disguised(deal(rules_for(game), number)))})
    assert marked_numbers() == {(game, number)}


def test_pasting_a_game_of_ones_own_marks_it_whatever_its_number(coach):
    seat = Seat("/freecell/5000000000/").play("1a 2b")
    Seat("/freecell/2/", seat.client).play("1a")
    seat.client.post("/solve/", {"board": write_board(seat.game.position)})
    assert marked_numbers() == {("freecell", 5_000_000_000)}
