import re
from html import escape

import pytest
from django.test import Client

from games.deals import daily, dealing
from games.engine import deal, legal_moves, play, rules_for
from games.engine.catalogue import GAMES, full_key
from games.engine.narration import instruction
from games.formats import write_board
from games.formats.boards import Order, interpret_board
from games.formats.snapshot import pack
from games.models import Assistance, Deal
from games.solver.odds import choices
from tests.seat import Seat

from .reading import box, cause, found, hidden_fields, shown, upload


@pytest.mark.parametrize("rules", GAMES.values(), ids=full_key)
def test_a_board_of_any_game_is_played_and_exported_again(client, rules):
    position = deal(rules, 3)
    position = play(position, next(iter(legal_moves(position))))
    assert f'<option value="{escape(full_key(rules))}"' in client.get("/boards/").text
    fields = {"game": full_key(rules), "file": upload(write_board(position))}
    seat = Seat(client.post("/boards/", fields).url, client)
    export = seat.state["url"].replace("/", "/export/", 1)
    assert shown(client.post(export, {"reveal": ""}, follow=True), "board") == write_board(position)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (write_board(deal(rules_for("freecell"), 1)).replace("JD", "JC"), "jack of clubs"),
        (write_board(deal(rules_for("klondike"), 1)), "It could be a board of Klondike"),
        ("Foundations: H-K C-K D-K S-K", "nothing to play"),
        ("4C 2C\x00 9X", "“9X” is not a card"),
    ],
)
def test_a_bad_board_is_explained_and_the_form_is_as_it_was(client, text, words):
    response = client.post("/boards/", {"game": "freecell?cells=3", "text": text})
    assert (response.status_code, box(response)) == (400, text)
    assert words in cause(response)
    assert 'value="freecell?cells=3" selected' in response.text
    assert not Deal.objects.exists()


ENDING = "Foundations: H-J C-J D-Q S-Q\nKH QC KS\nKC QH\nKD"


def test_where_two_readings_fit_both_are_pictured(client):
    page = client.post("/boards/", {"file": upload(ENDING, "mine.txt")})
    assert "could be columns or rows" in page.text
    assert 'data-card="QH"' in page.text
    assert not Deal.objects.exists()
    fields = hidden_fields(page) | {"lines": "rows", "text": ENDING}
    assert page.text.count("Play this board") == 2
    assert client.post("/boards/", fields).url.endswith("?title=mine.txt")
    assert Deal.objects.get().board == pack(
        interpret_board(ENDING, rules_for("freecell"), Order.ROWS).position
    )


def test_the_reference_boards(client, shared_data):
    replies = {
        path.stem: client.post("/boards/", {"file": upload(path.read_bytes())})
        for path in (shared_data / "boards").glob("*.board")
    }
    assert "Line 8: “d” is not a card" in cause(replies.pop("24-with-stray-d-char"))
    assert {reply.status_code for reply in replies.values()} == {302}
    assert Seat(replies["617-as-seen-on-screen"].url).piles == Seat("/freecell/617/").piles


UNKNOWN = {"game": "tripeaks", "text": re.sub("<..>", "??", write_board(deal(rules_for("tripeaks"), 7)))}


def test_a_board_with_unknown_cards_gets_a_hint_and_never_becomes_a_deal(client, coach):
    page = client.post("/boards/", UNKNOWN)
    assert ("(??)" in page.text, "Play this board" in page.text) == (True, False)
    assert "?? stands for a card" in cause(
        client.post("/solve/", {"game": "tripeaks", "board": UNKNOWN["text"]})
    )
    url = client.post("/boards/?hint", UNKNOWN).url
    assert "The coach is thinking" in client.get(url + "&poll=1").text
    coach.work()
    start, page = deal(rules_for("tripeaks"), 7), client.get(url)
    assert found("<strong>(.*?).</strong>", page) == str(
        instruction(start, choices(start, stock_seen=False)[0].moves[0])
    )
    assert box(page) == UNKNOWN["text"]
    assert not Deal.objects.exists()
    assert Client().get(url).status_code == 404


def test_a_hint_on_a_copy_of_the_players_own_game_marks_it(client, coach):
    Seat("/tripeaks/7/", client).play("sw")
    client.post("/boards/?hint", UNKNOWN)
    assert [mark.deal.number for mark in Assistance.objects.all()] == [7]


def test_a_copy_of_the_daily_is_refused_on_the_form_and_not_stored(client):
    rules = rules_for("freecell")
    daily.fix(daily.today(), rules, dealing.numbered(rules, 617), checked=True)
    text = write_board(deal(rules, 617))
    response = client.post("/boards/", {"game": "freecell", "text": text})
    assert (response.status_code, box(response)) == (403, text)
    assert "the cards of a daily deal" in cause(response)
    assert not Deal.objects.filter(source=Deal.Source.CUSTOM).exists()
