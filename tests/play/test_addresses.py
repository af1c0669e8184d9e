"""The lobby, the rules pages and the addresses of deals."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.deals import dealing
from games.engine import deal, rules_for
from games.engine.catalogue import GAMES
from games.models import Deal, Game, Player
from tests.markup import collapsed
from tests.seat import Seat

pytestmark = pytest.mark.django_db
TOKEN = "0123456789abcdef0123"


@pytest.mark.parametrize("key", GAMES)
def test_one_click_in_the_lobby_deals_a_game(client, key):
    link = re.search(rf'class="whole" href="(/{key}/[^"]*)"', collapsed(client.get("/").text))[1]
    response = client.get(link.replace("&amp;", "&"), follow=True)
    assert re.match(
        f"/{key}/" + ("shuffle/" if GAMES[key].hides_cards else r"\d+/"), response.redirect_chain[-1][0]
    )
    assert response.text.count("data-pile=") == len(GAMES[key].piles)
    assert str(GAMES[key].win.sentence(GAMES[key])) in collapsed(client.get(f"/{key}/rules/").text)


def test_a_get_writes_no_row(client):
    pages = ["/", "/games/", "/settings/", "/freecell/", "/freecell/617/", "/klondike/?shuffle=1", "/healthz"]
    with CaptureQueriesContext(connection) as queries:
        assert {client.get(page, follow=True).status_code for page in pages} == {200}
    # On PostgreSQL a transaction's first statement also sets its lock timeout.
    assert {re.sub(r"^SET LOCAL .*?; ", "", query["sql"]).split()[0] for query in queries} == {"SELECT"}


def test_the_first_legal_move_makes_the_guest_the_deal_and_the_game():
    seat = Seat()
    assert seat.post(move="12").status_code == 422
    assert (Player.objects.count(), Deal.objects.count(), Game.objects.count()) == (0, 0, 0)
    seat.play("2a")
    assert (Player.objects.count(), Deal.objects.count(), Game.objects.count()) == (1, 1, 1)


def test_the_table_shows_the_numbered_deal():
    columns = deal(rules_for("freecell"), 8_589_934_591).columns
    seat = Seat("/freecell/8589934591/")
    assert [seat.piles[name] for name in "12345678"] == [[card.code for card in cards] for cards in columns]
    assert seat.play("1a").game.deal.number == 8_589_934_591


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("/play/?game=freecell&number=%23617+", "/freecell/617/"),
        ("/play/?game=klondike&number=1,000&draw=3", "/klondike/1000/?draw=3"),
        ("/freecell/?number=5&cells=4&utm_source=mail", "/freecell/5/"),
        ("/eight-off/?number=5&kings-only=on", "/eight-off/5/?kings-only=1"),
        ("/klondike/?number=5&scoring=vegas&draw=3", "/klondike/5/?draw=3&passes=3&scoring=vegas"),
    ],
)
def test_a_deal_has_one_link_with_its_options_in_the_query(client, asked, given):
    assert client.get(asked).url == given


@pytest.mark.parametrize(
    ("url", "status", "cause"),
    [
        ("/freecell/0/", 404, "runs from 1 to 8,589,934,591"),
        ("/freecell/8589934592/", 404, "runs from 1 to"),
        ("/freecell/-1/", 404, "“-1” is not one"),
        ("/freecell/%00/", 404, "is not one"),
        ("/freecell/²/", 404, "is not one"),
        (f"/freecell/{'9' * 5000}/", 404, "is not one"),
        ("/freecell/<b>/", 404, "“&lt;b&gt;” is not one"),
        ("/play/?game=freecell&number=six", 404, "“six” is not one"),
        ("/play/", 404, "There is no game called"),
        ("/chess/1/", 404, "There is no game called “chess”"),
        ("/freecell/1/?cells=5", 400, "cells can be 0, 1, 2, 3 or 4, not “5”"),
        ("/freecell/1/?draw=3", 400, "FreeCell has no option “draw”"),
        ("/freecell/1/?scoring=vegas", 400, "FreeCell has no scoring"),
        ("/klondike/1/?scoring=bridge", 400, "It offers: standard, vegas"),
        ("/klondike/shuffle/short/", 404, "whole link"),
        (f"/klondike/custom/{TOKEN}/", 404, "whole link"),
        ("/games/nothing/", 404, "no game at this address"),
        ("/a/b/c/d/", 404, "nothing at this address"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_address_names_its_cause(client, url, status, cause):
    response = client.get(url)
    assert (response.status_code, cause in response.text) == (status, True)


def test_opening_a_deal_in_progress_resumes_it_under_the_same_options_only():
    first = Seat().play("2a")
    assert Seat(client=first.client).state["url"] == first.state["url"]
    other = Seat("/freecell/617/?cells=2", first.client)
    assert other.state["version"] == "0"
    assert other.play("2a").game.attempt == 2
    assert Seat().state["version"] == "0"


def test_a_guest_is_remembered_for_a_year_after_each_move():
    seat = Seat()
    for move in ("2a", "2b"):
        cookie = seat.play(move).response.cookies["guest"]
        assert cookie["max-age"] >= 365 * 86400
        assert cookie["httponly"]
    assert cookie.value not in seat.game.player.guest_key


def test_a_post_from_another_site_leaves_the_guest_alone():
    response = Client(enforce_csrf_checks=True).post("/freecell/617/", {"move": "2a", "version": 0})
    assert (response.status_code, "guest" in response.cookies) == (403, False)
    assert "Nothing was changed" in response.text


def test_a_shuffle_depends_on_the_secret_key_until_it_is_stored(settings):
    rules = rules_for("forty-thieves")
    cards = dealing.secret_shuffle(rules, TOKEN).cards
    assert dealing.secret_shuffle(rules, TOKEN).cards == cards
    assert dealing.secret_shuffle(rules, TOKEN[::-1]).cards != cards
    unplayed = dealing.secret_shuffle(rules_for("klondike"), TOKEN).cards
    Seat(f"/forty-thieves/shuffle/{TOKEN}/").play("sw")
    settings.SECRET_KEY = "another site"
    assert dealing.secret_shuffle(rules_for("klondike"), TOKEN).cards != unplayed
    assert dealing.secret_shuffle(rules, TOKEN).cards == cards


def test_one_address_serves_page_and_fragment_and_says_so(client):
    page, fragment = client.get("/freecell/1/"), client.get("/freecell/1/", headers={"HX-Request": "true"})
    assert page.text.lstrip().startswith("<!DOCTYPE")
    assert fragment.text.startswith('<div class="board"')
    assert "HX-Request" in page["Vary"]
    assert "HX-Request" in fragment["Vary"]
