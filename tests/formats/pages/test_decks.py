import re
from random import Random

import pytest
from django.test import Client

from games.formats import read_decks
from games.formats.decks import MAX_DECKS
from games.formats.text import MAX_BYTES
from games.models import Deal, Player
from games.views.formats.decks import _read_remembering
from tests.markup import collapsed
from tests.seat import Seat

from .reading import PICTURE, box, cause, deck_text, decks_in, hidden_fields, shown, upload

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


def test_a_long_upload_is_paged_and_downloaded_whole_with_nothing_stored(client):
    chance = Random(1)
    decks = [chance.sample(WHOLE, 52) for _ in range(900)]
    decks[876][5] = 99
    text = deck_text(*decks)
    first = client.post("/decks/", {"file": upload(text, "many.txt")})
    assert (list(decks_in(first)), box(first)) == (list(range(1, 21)), "")

    def press(**button):
        _read_remembering.cache_clear()  # as on another node
        return Client().post("/decks/", {"kept": hidden_fields(first)["kept"], "text": ""} | button)

    assert list(decks_in(press(page="all 2"))) == list(range(21, 41))
    assert list(decks_in(press(page="all wanted", wanted="45"))) == list(range(881, 901))
    assert list(decks_in(press(page="faulty 1"))) == [877]
    assert "900 decks in <bdi>many.txt</bdi>" in collapsed(press(page="nonsense").text)
    assert press(download="").text == read_decks(text).text
    assert list(decks_in(press(text=deck_text(SHORT)))) == [1]
    assert "Choose the file again" in cause(press(kept="damaged"))


@pytest.mark.parametrize(
    ("data", "status", "words"),
    [
        (PICTURE, 400, "This is a picture"),
        (b"%PDF-1.7 ...", 400, "This is a PDF"),
        (b"", 400, "The file is empty"),
        (b"1\n" * (MAX_BYTES // 2 + 1), 413, "over the limit of 5 MB"),
    ],
    ids=["picture", "PDF", "empty", "oversized"],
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
    assert (refused.status_code, box(refused) == fits + "1") == (413, True)


def test_too_many_decks_or_none_are_refused(client):
    assert "20,000 decks" in cause(client.post("/decks/", {"text": "0\n" * (MAX_DECKS + 1)}))
    assert "Choose a file" in cause(client.post("/decks/", {"text": " "}))


def test_a_short_deck_starts_klondike_with_the_missing_cards_at_the_bottom(client):
    page = client.post("/decks/", {"text": deck_text(range(1, 30))})
    assert "23 missing cards will be shuffled into the bottom of the stock" in collapsed(page.text)
    assert "As FreeCell" not in page.text
    seat = Seat(client.post("/decks/play/", hidden_fields(page)).url, client)
    assert "The deck lacked 23 cards" in seat.html
    assert [seat.piles[name] for name in "127"] == [["AH"], ["8H"], ["2C"]]
    assert seat.play("sw").piles["w"] == ["3C"]
    assert client.post("/decks/play/", hidden_fields(page) | {"game": "freecell"}).status_code == 400


def test_a_whole_deck_starts_every_game_of_one_deck(client):
    page = client.post("/decks/", {"text": deck_text(WHOLE)})
    games = re.findall(r'name="game" value="(.*?)"', collapsed(page.text))
    assert games == ["freecell", "bakers-game", "eight-off"]
    for game in games:
        seat = Seat(client.post("/decks/play/", hidden_fields(page) | {"game": game}).url, client)
        assert seat.piles["1"][:2] == ["AH", "9H"]


@pytest.mark.parametrize("cards", ["", "AH AH", "AH 2H", "AH\x00"])
def test_a_deck_that_the_page_never_offered_is_refused(client, cards):
    assert client.post("/decks/play/", {"cards": cards}).status_code == 400
    assert not Deal.objects.exists()
