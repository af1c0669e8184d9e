"""A game is added by one declaration."""

import re
from datetime import date, timedelta

import pytest

from games.engine import dailies, deal
from games.engine.catalogue import GAMES
from games.engine.parts import ANY_GROUP, DOWN, Cells, Columns, Foundations, Reserve
from games.engine.rules import Rules
from games.engine.words import _
from games.solver import solve
from tests.coach.asking import answer, ask
from tests.markup import collapsed
from tests.seat import Seat
from tests.worker import coach  # noqa: F401

NOVELTY = Rules(
    key="novelty",
    name=_("Novelty"),
    tagline=_("Parts that no game of ours puts together."),
    groups=(
        Columns(depths=(4,) * 12, builds=DOWN, gives=ANY_GROUP),
        Cells(cells=2),
        Reserve(reserve=4),
        Foundations(),
    ),
)


@pytest.fixture(autouse=True)
def _catalogue(monkeypatch):
    monkeypatch.setitem(GAMES, "novelty", NOVELTY)


def test_a_new_game_from_the_lobby_to_the_leaderboard(coach, client):  # noqa: F811
    assert 'href="/novelty/"' in client.get("/").text
    number = next(number for number in range(1, 20) if solve(deal(NOVELTY, number)).moves)
    seat = Seat(client.get(f"/novelty/?number={number}").url, client)
    assert len(seat.piles) == 22
    ask(seat, "deal")
    coach.work()
    assert re.search(r"Winnable deal · the coach won it in \d+ moves", Seat(seat.state["url"], client).html)
    while seat.state["status"] == "playing":
        seat.play(answer(seat, coach)["move"])
    assert "You won!" in seat.html
    assert f"Novelty #{number}" in client.get("/leaderboard/?game=novelty").text
    assert "novelty" in {dailies.featured(date(2030, 1, 1) + timedelta(day)).key for day in range(len(GAMES))}
    assert 'name="difficulty"' not in collapsed(client.get("/novelty/rules/").text)
    assert [client.get(f"/novelty/{page}/").status_code for page in ("learn", "progress")] == [200, 200]
