"""A game is added by one entry of the catalogue."""

import re
from datetime import date, timedelta

import pytest
from games.engine.families.cells import CellRules

from games.engine import dailies, deal
from games.engine.cards import Build
from games.engine.catalogue import GAMES
from games.solver import solve
from tests.coach.asking import answer, ask
from tests.markup import collapsed
from tests.seat import Seat
from tests.worker import coach  # noqa: F401

SEAHAVEN = CellRules(
    key="seahaven",
    name="Seahaven Towers",
    tagline="Ten columns by suit, and only kings fill a space.",
    depths=(5,) * 10,
    build=Build.SUIT,
    cells=4,
    kings_only=True,
)


@pytest.fixture(autouse=True)
def _catalogue(monkeypatch):
    monkeypatch.setitem(GAMES, "seahaven", SEAHAVEN)


def test_seahaven_towers_from_the_lobby_to_the_leaderboard(coach, client):  # noqa: F811
    assert 'href="/seahaven/"' in client.get("/").text
    number = next(number for number in range(1, 20) if solve(deal(SEAHAVEN, number)).moves)
    seat = Seat(client.get(f"/seahaven/?number={number}").url, client)
    assert len(seat.piles) == 18
    ask(seat, "deal")
    coach.work()
    assert re.search(r"Winnable deal · par \d+", Seat(seat.state["url"], client).html)
    while seat.state["status"] == "playing":
        seat.play(answer(seat, coach)["move"])
    assert "You won!" in seat.html
    assert f"Seahaven Towers #{number}" in client.get("/leaderboard/?game=seahaven").text
    assert "seahaven" in {
        dailies.featured(date(2030, 1, 1) + timedelta(day)).key for day in range(len(GAMES))
    }
    assert 'name="difficulty"' not in collapsed(client.get("/seahaven/rules/").text)
    assert [client.get(f"/seahaven/{page}/").status_code for page in ("learn", "progress")] == [200, 200]
