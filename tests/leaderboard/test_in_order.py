"""Next deal, and the lobby's offer to continue."""

import re
from html import unescape

import pytest

from games.coach.lines import described
from games.engine import deal, rules_for
from games.models import DealAnalysis, Job, Player
from games.players import preferences
from games.views.leaderboard import in_order
from tests.seat import Seat
from tests.worker import coach  # noqa: F401

from .wins import guest, new_deal, words

pytestmark = pytest.mark.django_db


def judge(verdicts, rules=None):
    for number, verdict in verdicts.items():
        DealAnalysis.objects.create(
            **described(deal(rules or rules_for("eight-off"), number)), verdict=verdict
        )


def next_of(seat):
    return unescape(re.search(r'href="([^"]*/next/[^"]*)"', seat.html)[1])


def test_it_passes_over_deals_won_and_with_winnable_only_those_that_the_coach_has_not_won(referee):
    ada = guest()
    referee.win(ada, deal=new_deal(number=4))
    judge({5: "impossible", 6: "unknown", 7: "winnable"})
    seat = Seat("/eight-off/3/", ada.client).play("1k give-up")
    page = ada.client.get(next_of(seat), follow=True)
    assert page.redirect_chain == [("/eight-off/7/", 302)]
    assert "the next deal that the coach has won" in words(page)
    assert ada.client.get("/eight-off/next/?from=4&kings-only=1").url == "/eight-off/4/?kings-only=1"
    preferences.save(ada, {"winnable": False})
    assert ada.client.get(next_of(seat)).url == "/eight-off/5/"


def test_a_deal_that_nobody_has_checked_is_checked_first(coach, client):  # noqa: F811
    address, waits = "/freecell/next/?from=11982", 0
    while (page := client.get(address)).status_code == 200:
        assert "checking that this deal can be won" in words(page)
        address, waits = page["Refresh"].partition("url=")[2], waits + 1
        coach.work()
        assert waits <= 2
    assert (page.url, waits) == ("/freecell/11983/", 2)
    assert [job.question["number"] for job in Job.objects.open()] == [11984]
    assert not Player.objects.exists()


def test_a_long_row_of_impossible_deals_takes_several_requests(client, monkeypatch):
    monkeypatch.setattr(in_order, "PASSED_A_REQUEST", 2)
    judge({1: "impossible", 2: "impossible", 3: "impossible", 4: "winnable"})
    again = client.get("/eight-off/next/")["Refresh"].partition("url=")[2]
    assert client.get(again).url == "/eight-off/4/"
    assert client.get("/eight-off/next/?from=six").status_code == 400


def test_the_lobby_offers_to_continue_where_the_player_left_off(referee):
    ada = guest()
    referee.win(ada, deal=new_deal(number=90_000))
    assert "Continue at" not in words(ada.client.get("/"))
    for number in (1, 2, 3, 500_000):
        referee.win(ada, deal=new_deal(number=number))
    page = ada.client.get("/")
    assert "Continue at #4" in words(page)
    assert ada.client.get(page.context["in_order"]["url"]).url == "/eight-off/4/"
    judge({4: "impossible"})
    assert "Continue at #5" in words(ada.client.get("/"))
    Seat("/eight-off/5/", ada.client).play("1k")
    assert "Continue at" not in words(ada.client.get("/"))
