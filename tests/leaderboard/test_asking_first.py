"""The site asks once before help costs a streak or a daily's rank."""

import pytest

from games.deals import daily
from games.engine import rules_for
from games.leaderboard import stars, streaks
from games.models import Assistance
from tests.coach.asking import ask
from tests.seat import Seat
from tests.worker import coach  # noqa: F401

from .wins import DEAL, LINE, guest, listed, new_deal, words

pytestmark = pytest.mark.usefixtures("coach")
COST = "Help with this deal ends your streak of 2 wins."


@pytest.fixture
def ada(referee):
    player = guest()
    for _ in range(2):
        referee.win(player, deal=new_deal())
    return player


@pytest.mark.parametrize("question", ["hint", "longer", "lamp", "rewind"])
def test_no_question_ends_a_streak_until_the_player_agrees(ada, question):
    seat = Seat(DEAL, ada.client).play("2h")
    for _ in range(2):
        reply = ask(seat, question)
        assert (reply["state"], COST in reply["words"]) == ("cost", True)
    assert f'value="agreed-{question}"' in reply["html"]
    assert (streaks.of(ada, "eight-off").current, Assistance.objects.count()) == (2, 0)
    ask(seat, f"agreed-{question}")
    assert streaks.of(ada, "eight-off").current == 0
    assert ask(seat)["state"] != "cost"


def test_it_asks_without_javascript_and_before_the_first_move(ada):
    page = ada.client.post("/coach/eight-off/number/2/", {"ask": "hint"}, follow=True)
    assert "Playing this deal with help will end your streak of 2 wins." in words(page)
    assert not Assistance.objects.exists()


def test_help_that_costs_nothing_is_given_at_once(ada, referee):
    again = ada.wins.first().deal
    for address, client in ((DEAL, None), (again.url(), ada.client), (DEAL + "?kings-only=1", ada.client)):
        assert ask(Seat(address, client).play("2h"))["state"] == "waiting"


def test_wins_that_wait_behind_an_unfinished_game_are_at_stake_too(referee):
    ada = guest()
    referee.almost_win(ada, deal=new_deal())
    for step in (referee.win, referee.lose, referee.win, referee.win):
        step(ada, deal=new_deal())
    assert COST in ask(Seat(DEAL, ada.client).play("2h"))["words"]


def test_a_hint_on_the_daily_costs_the_rank_and_not_the_star(referee):
    todays = daily.fix(daily.today(), rules_for("eight-off"), new_deal(), checked=True)
    seat = Seat(todays.play_url)
    assert "Help costs your rank in this daily, but not its star." in ask(seat)["words"]
    ask(seat, "agreed-hint")
    seat.play(LINE)
    assert (list(stars.of(seat.game.player).won), listed(todays.get_absolute_url())) == ([todays.day], [])


def test_the_solver_a_replay_and_an_export_say_the_cost_too(ada, referee):
    replay = referee.win().get_absolute_url()
    Seat(DEAL, ada.client).play("2h")
    fields = {"game": "eight-off", "number": "2"}
    for page in (
        ada.client.post("/solve/", fields),
        ada.client.post("/solve/eight-off/number/2/"),
        ada.client.get(replay),
        ada.client.get("/export/eight-off/number/2/"),
    ):
        assert COST in words(page)
    assert not Assistance.objects.exists()
    assert ada.client.post("/solve/", fields | {"agreed": ""}).status_code == 302
    assert Assistance.objects.get().player == ada
