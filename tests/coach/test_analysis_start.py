import pytest

from games.engine import deal, rules_for
from games.formats import check_solution, write_board
from games.models import Assistance, Deal, Job, Player
from tests.deals.disguises import disguised


def solved(client, coach, **fields):
    url = client.post("/analysis/", fields).url
    coach.work()
    return url, client.get(url).text


@pytest.mark.parametrize("start", ["/analysis/", "/solve/"])
def test_a_deal_is_solved_stepped_through_and_downloaded(coach, client, start):
    assert client.post(start, {"game": "klondike?draw=3", "number": "#1"}).status_code == 302
    url = start + "klondike/number/1/?draw=3"
    assert client.get(url + "&poll=1").context["wait"]
    coach.work()
    assert not client.get(url + "&poll=1").context["wait"]
    page = client.get(url + "&at=2").text
    assert all(words in page for words in ("can be won.", 'data-at="2"', "saw the hidden cards"))
    download = client.get(url + "&download=1")
    assert download["Content-Disposition"] == 'attachment; filename="klondike-1-solution.txt"'
    assert check_solution(download.text, deal(rules_for("klondike", draw=3), 1)).won
    assert Assistance.objects.get().reason == "solver"


def test_a_board_with_its_columns_reordered_gets_a_line_of_its_own(coach, client):
    solved(client, coach, game="freecell", number="617")
    opening = deal(rules_for("freecell"), 617)
    board = disguised(opening, suits=range(4))
    url, _ = solved(client, coach, game="freecell", board=write_board(board))
    assert check_solution(client.get(url + "?download=1").text, board).won
    assert Job.objects.filter(kind="verdict").count() == 1


def test_an_impossible_deal_is_called_so(coach, client):
    assert "This deal is impossible" in solved(client, coach, game="freecell", number="11982")[1]


def test_a_link_to_a_solution_shows_nothing_until_its_visitor_asks(coach, client):
    url, _ = solved(client, coach, game="freecell", number="617")
    client.cookies.clear()
    assert "Analyse with the coach" in client.get(url + "?download=1").text
    assert "can be won." in client.post(url, follow=True).text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "Give a deal number or paste a board."),
        ({"number": "1", "board": "AS"}, "not both"),
        ({"number": "0"}, "A deal number runs from 1"),
        ({"game": "<b>", "number": "1"}, "no game called “&lt;b&gt;”"),
        ({"cells": "9", "number": "1"}, "The option cells can be"),
        ({"board": "AS <b>\0"}, "Line 1"),
    ],
)
def test_bad_input_is_named_and_kept(coach, client, fields, cause):
    response = client.post("/analysis/", fields)
    assert response.status_code == 400
    assert cause in response.text
    assert "<b>" not in response.text
    assert f'value="{fields.get("number", "")}"' in response.text


def test_without_a_worker_the_board_is_kept_and_nothing_is_marked(db, client):
    board = write_board(deal(rules_for("freecell"), 1))
    response = client.post("/analysis/", {"board": board})
    assert (response.status_code, "The coach is away" in response.text) == (503, True)
    assert board in response.text
    assert not any(model.objects.exists() for model in (Assistance, Deal, Player))


def test_a_second_solve_does_not_cancel_the_first(coach, client):
    pages = [client.post("/analysis/", {"game": "freecell", "number": number}).url for number in (1, 2)]
    coach.work()
    assert ["can be won." in client.get(page).text for page in pages] == [True, True]
