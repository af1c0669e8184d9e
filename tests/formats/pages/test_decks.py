import csv
import re
from random import Random

import pytest
from django.http import QueryDict
from django.test import Client

from games.deals import daily, dealing
from games.engine import rules_for, shuffled
from games.engine.catalogue import GAMES
from games.formats import read_decks
from games.formats.decks import MAX_DECKS
from games.formats.snapshot import pack_cards
from games.formats.text import MAX_BYTES
from games.models import Deal, Game, Player
from games.views.formats import decks as page_views
from tests.formats.samples import cards_of, numbers
from tests.markup import collapsed
from tests.seat import Seat

from .reading import PICTURE, box, cause, deck_text, decks_in, found, hidden_fields, shown, upload

WHOLE, SHORT = range(1, 53), range(1, 29)
FACE_UPS = (
    "ace of hearts, 8 of hearts, ace of diamonds, 6 of diamonds, 10 of diamonds, king of diamonds, 2 of clubs"
)


def test_each_deck_is_pictured_beside_its_text_and_nothing_is_stored(client):
    response = client.post("/decks/", {"file": upload(deck_text(SHORT).encode("utf-16"))})
    deck = decks_in(response)[1]
    assert re.findall(r'data-card="(..)"', deck) == ["AH", "8H", "AD", "6D", "TD", "KD", "2C"]
    assert deck.count("card down") == 21
    assert shown(response, "contest") == f"Game 1: {FACE_UPS}\n"
    assert box(response) == deck_text(SHORT)
    assert (Player.objects.count(), Deal.objects.count()) == (0, 0)


def test_the_second_numbering_is_an_option_that_stays_chosen(client):
    response = client.post("/decks/", {"text": deck_text(SHORT), "numbering": "cdhs"})
    assert shown(response, "contest").startswith("Game 1: ace of clubs")
    assert 'value="cdhs" selected' in collapsed(response.text)
    assert "can be hdcs or cdhs" in cause(client.post("/decks/", {"text": "1", "numbering": "x"}))


def test_the_sample_is_one_click_away(client):
    assert shown(client.get("/decks/?sample"), "contest").startswith("Game 1: 3 of diamonds, 5 of spades")


def test_faults_stand_beside_their_deck_and_the_text_stays(client):
    text = "\n" + deck_text([*SHORT, "</textarea><b>"], WHOLE, [*SHORT, 1])
    response = client.post("/decks/", {"text": text.replace("\n", "\r\n")})
    decks = decks_in(response)
    assert "Line 30: “</textarea><b>” is not a number" in decks[1]
    assert "Line 113: “1” repeats the ace of hearts of line 85" in decks[3]
    assert ["data-card" in deck for deck in decks.values()] == [False, True, True]
    assert ["Play this deal" in deck for deck in decks.values()] == [False, True, False]
    assert box(response) == text
    assert "<b>" not in response.text


def test_a_long_upload_is_paged_and_downloaded_whole_with_nothing_stored(client, monkeypatch):
    chance = Random(1)
    decks = [chance.sample(WHOLE, 52) for _ in range(900)]
    decks[876][5] = 99
    text = deck_text(*decks)
    first = client.post("/decks/", {"file": upload(text, "many.txt")})
    assert (list(decks_in(first)), box(first)) == (list(range(1, 21)), "")

    def press(**button):
        return Client().post("/decks/", hidden_fields(first) | {"text": ""} | button)

    assert list(decks_in(press(text=deck_text(SHORT)))) == [1]
    assert shown(press(numbering="cdhs"), "contest") == read_decks(deck_text(*decks[:20]), "cdhs").text
    assert list(decks_in(press(reading="", page="all 3"))) == list(range(41, 61))
    assert "Choose the file again" in cause(press(kept="damaged"))
    assert "Choose the file again" in cause(press(reading="damaged", page="all 2"))

    monkeypatch.delattr(page_views, "read_decks")  # the results travel in the page
    assert list(decks_in(press(page="all 2"))) == list(range(21, 41))
    assert list(decks_in(press(page="all wanted", wanted="45"))) == list(range(881, 901))
    assert list(decks_in(press(page="faulty 1"))) == [877]
    assert "900 decks in <bdi>many.txt</bdi>" in collapsed(press(page="nonsense").text)
    assert press(download="").text == read_decks(text).text
    assert "Line 46434: “99” is out of range" in decks_in(press(page="faulty 1"))[877]


def test_outputs_are_marked_and_the_marks_downloaded(client):
    page = client.post("/decks/", {"text": deck_text(SHORT, WHOLE)})
    right = shown(page, "contest")
    outputs = [
        upload(right.encode("utf-16"), "=ann.txt"),
        upload(right.replace("2 of clubs", "<b>2 of spades", 1), "<i>.txt"),
        upload(PICTURE, "cy.png"),
    ]
    marked = client.post(
        "/decks/",
        hidden_fields(page) | {"text": box(page), "mark": "", "outputs": outputs, "output": right.upper()},
    )
    words = collapsed(marked.text)
    assert "1 of 4 outputs passed" in words
    assert "Card 7 is “2 of spades”, and should be 2 of clubs." in words
    assert "This is not plain text" in words
    assert "<i>" not in words
    table = client.post("/decks/marks/", hidden_fields(marked))
    assert table["Content-Type"].startswith("text/csv")
    assert [row[:4] for row in csv.reader(table.text.splitlines()) if row[1] == "1"] == [
        ["'=ann.txt", "1", "pass", ""],
        ["'<i>.txt", "1", "fail", "wrong card"],
        ["cy.png", "1", "fail", "missing"],
        ["Pasted output", "1", "fail", "wording"],
    ]


def test_marking_nothing_keeps_the_results(client):
    page = client.post("/decks/", {"text": deck_text(SHORT)})
    refused = client.post("/decks/", hidden_fields(page) | {"text": box(page), "mark": ""})
    assert (cause(refused).strip(), list(decks_in(refused))) == (
        "Choose the outputs to mark, or paste one.",
        [1],
    )


def test_a_test_file_is_made_on_request(client):
    assert len(read_decks(client.get("/decks/new/?count=7").text).decks) == 7
    assert "1 to 1,000 decks" in client.get("/decks/new/?count=1001").text


@pytest.mark.parametrize(
    ("data", "status", "words"),
    [
        (PICTURE, 400, "This is not plain text"),
        (b"", 400, "The file is empty"),
        (b"1\n" * (MAX_BYTES // 2 + 1), 413, "over the limit of 5 MB"),
    ],
    ids=["picture", "empty", "oversized"],
)
def test_a_refused_file_is_named_with_its_cause_and_the_pasted_text_stays(client, data, status, words):
    response = client.post("/decks/", {"file": upload(data, "<img>.txt"), "text": "1\r\n2"})
    assert (response.status_code, box(response)) == (status, "1\n2")
    assert words in cause(response)
    assert "<bdi>&lt;img&gt;.txt</bdi>" in response.text


def test_pasted_text_has_the_limit_of_a_file(client):
    fits = deck_text(SHORT).ljust(MAX_BYTES, " ")
    assert list(decks_in(client.post("/decks/", {"text": fits.replace("\n", "\r\n")}))) == [1]
    refused = client.post("/decks/", {"text": fits + "1"})
    assert (refused.status_code, box(refused)) == (413, "")
    assert len(refused.content) < 20_000


def test_too_many_decks_or_none_are_refused(client):
    assert "20,000 decks" in cause(client.post("/decks/", {"text": deck_text(*[SHORT] * (MAX_DECKS + 1))}))
    assert "Choose a file" in cause(client.post("/decks/", {"text": " "}))


def test_a_short_deck_starts_klondike_with_the_missing_cards_at_the_bottom(client):
    page = client.post("/decks/", {"text": "Deck 1:\n" + deck_text(range(1, 30))})
    assert "23 missing cards will be shuffled into the bottom of the stock" in collapsed(page.text)
    assert "As FreeCell" not in page.text
    seat = Seat(client.post("/decks/play/", hidden_fields(page)).url, client)
    assert "The deck lacked 23 cards" in seat.html
    assert [seat.piles[name] for name in "127"] == [["AH"], ["8H"], ["2C"]]
    assert seat.play("sw").piles["w"] == ["3C"]
    assert client.post("/decks/play/", hidden_fields(page) | {"game": "freecell"}).status_code == 400


def test_the_same_short_deck_is_one_deal_named_by_its_file(client):
    page = client.post("/decks/", {"file": upload(deck_text(WHOLE, SHORT), "x" * 99 + ".txt")})
    first, second = (client.post("/decks/play/", hidden_fields(page)).url for _ in range(2))
    assert (first, Deal.objects.count()) == (second, 1)
    assert QueryDict(first.partition("?")[2])["title"] == "x" * 79 + "…"


@pytest.mark.parametrize("cards", ["", "AH AH", "AH 2H", "AH\x00"])
def test_a_deck_that_the_page_never_offered_is_refused(client, cards):
    assert client.post("/decks/play/", {"cards": cards}).status_code == 400
    assert not Deal.objects.exists()


def test_a_files_name_lasts_as_long_as_its_text_is_in_the_box(client):
    response = client.post("/decks/", {"file": upload(deck_text(SHORT), "class.txt")})
    again = hidden_fields(response) | {"text": box(response), "numbering": "cdhs"}
    assert hidden_fields(client.post("/decks/", again))["title"] == "class.txt"
    other = client.post("/decks/", again | {"text": deck_text(WHOLE)})
    assert hidden_fields(other)["title"] == ""


@pytest.mark.parametrize("how", ["text", "file"])
def test_download_and_mark_use_the_decks_as_they_are_now(client, how):
    page, text = client.post("/decks/", {"text": deck_text(SHORT)}), deck_text(WHOLE[::-1])

    def press(**button):
        changed = {"text": box(page), how: text if how == "text" else upload(text)}
        return client.post("/decks/", hidden_fields(page) | changed | button).text

    assert press(download="") == read_decks(text).text
    assert "1 of 1 output passed" in collapsed(press(mark="", output=read_decks(text).text))
    assert "0 of 1 output passed" in collapsed(press(mark="", output=shown(page, "contest")))


def test_marks_and_the_pasted_output_last_from_page_to_page_but_not_past_a_change(client):
    text = deck_text(*[WHOLE] * 25)
    fields = {"text": text, "output": read_decks(text).text}
    fields |= hidden_fields(client.post("/decks/", fields | {"mark": ""}))
    turned = client.post("/decks/", fields | {"page": "all 2"})
    assert "1 of 1 output passed" in collapsed(turned.text)
    assert fields["output"] in turned.text
    assert "output passed" not in collapsed(client.post("/decks/", fields | {"numbering": "cdhs"}).text)


@pytest.mark.parametrize("count", [100, 300, 501])
def test_too_many_outputs_get_one_message(client, count):
    fields = {"text": deck_text(SHORT), "mark": "", "outputs": [upload("x") for _ in range(count)]}
    response = client.post("/decks/", fields)
    assert response.status_code == 400
    assert re.search(r">\s*Mark up to 99 outputs", response.text)


def test_two_readings_are_shown_and_a_choice_holds_only_for_its_text(client):
    deck = numbers(2)
    text = "\n".join(" ".join(map(str, deck[start : start + 13])) for start in range(0, 52, 13)) + " 0"
    asked = client.post("/decks/", {"text": text})
    assert (asked.text.count(">Game 1: "), shown(asked, "contest")) == (2, None)
    chosen = client.post("/decks/", hidden_fields(asked) | {"text": text, "lines": "down"})
    assert shown(chosen, "contest") == read_decks(text, lines="down").text
    for change in ({"text": text + " "}, {"text": text, "lines": ["down", ""]}):
        assert "Which way" in client.post("/decks/", hidden_fields(chosen) | change).text


def test_a_whole_deck_starts_every_game_of_one_deck_under_its_options(client):
    page = client.post("/decks/", {"file": upload(deck_text(WHOLE))})
    menu = client.get(found(r'href="(/decks/games/[^"]*)"', page))
    games = re.findall(r'name="game" value="(.*?)"', collapsed(menu.text))
    assert set(games) == {key for key, rules in GAMES.items() if rules.decks == 1}
    for game in games:
        played = client.post("/decks/play/", hidden_fields(menu) | {"game": game})
        assert client.get(played.url).status_code == 200
        assert Deal.objects.get(variant=game).cards == pack_cards(cards_of(WHOLE))
    assert 'name="draw"' in menu.text
    Seat(client.post("/decks/play/", hidden_fields(menu) | {"game": "klondike", "draw": 3}).url, client).play(
        "sw"
    )
    game = Game.objects.get()
    assert (game.name, game.options, game.title) == ("Klondike: decks.txt, deck 1", "draw=3", "decks.txt")


def test_the_deck_of_a_daily_is_refused_and_not_stored(client):
    rules = rules_for("freecell")
    daily.fix(daily.today(), rules, dealing.numbered(rules, 617), checked=True)
    cards = " ".join(card.code for card in shuffled(617))
    assert client.post("/decks/play/", {"game": "freecell", "cards": cards}).status_code == 403
    assert not Deal.objects.filter(source=Deal.Source.CUSTOM).exists()
