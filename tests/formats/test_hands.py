import pytest

from games.engine.cards import DECK
from games.formats import FormatError, read_hand
from tests.positions import cards


@pytest.mark.parametrize(
    "text",
    [
        "7S TH AC",
        "7s,10h,ac",
        "7♠10♥A♣",
        "7 ♠️ 10 ♡ A ♣",
        "♠7 ♥10 ♣A",
        "Seven of spades, ten of hearts and the ace of clubs.",
        "7 spades; 10 of Heart\nACE-OF-CLUBS",
        "['7S', 'TH', 'AC']",
    ],
)
def test_names_and_short_forms(text):
    assert read_hand(text) == cards("7S TH AC")


@pytest.mark.parametrize("form", ["code", "name"])
def test_the_whole_deck(form):
    assert read_hand(" ".join(getattr(card, form) for card in DECK)) == DECK


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AC 7S ace of clubs", "The ace of clubs is in the hand twice."),
        ("7S 1H", "“1H” is not a card."),
        ("7S eleven of hearts", "“eleven of hearts” is not a card."),
        ("7S aces", "“aces” is not a card."),
        ("7S", "at least two cards"),
        ("", "at least two cards"),
        ("7S " * 2000, "at most 5,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_hand_is_refused_with_its_cause(text, message):
    with pytest.raises(FormatError, match=message):
        read_hand(text)
