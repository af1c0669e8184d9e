import re

import pytest

from games.engine.cards import DECK
from tests.markup import collapsed

from .reading import cause, found


def count(response):
    return int(found(r'data-pairs="(\d+)"', response))


def test_a_typed_hand_shows_its_count_and_each_pair(client):
    hand = "Seven of spades, five of hearts, seven of diamonds, seven of clubs, king of clubs"
    response = client.get("/pairs/", {"hand": hand})
    assert count(response) == 3
    pairs = {frozenset(pair) for pair in re.findall(r"7 of (\w+) and 7 of (\w+)", collapsed(response.text))}
    assert (len(pairs), set().union(*pairs)) == (3, {"spades", "diamonds", "clubs"})
    assert set(re.findall(r'value="(..)" checked', collapsed(response.text))) == {
        "7S",
        "5H",
        "7D",
        "7C",
        "KC",
    }


@pytest.mark.parametrize(("codes", "pairs"), [(["AC", "2C"], 0), ([card.code for card in DECK], 78)])
def test_picked_cards_are_a_hand(client, codes, pairs):
    assert count(client.get("/pairs/", {"hand": ["", *codes]})) == pairs


def test_five_are_dealt_to_an_address_that_keeps_them(client):
    address = client.get("/pairs/?deal").url
    assert len(set(address.partition("=")[2].split("+"))) == 5
    assert "in 5 cards" in client.get(address).text


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("7S seven of spades", "7 of spades is in the hand twice"),
        ("7S <b>", "“<b>” is not a card"),
        ("", "two cards"),
    ],
)
def test_a_bad_hand_is_named_and_stays_in_the_form(client, hand, words):
    response = client.get("/pairs/", {"hand": hand})
    assert (response.status_code, found(r'<input name="hand" value="(.*?)"', response)) == (400, hand)
    assert words in cause(response)
