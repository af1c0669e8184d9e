import pytest

from games.engine.cards import DECK
from games.engine.pairs import pairs_in
from tests.positions import cards


@pytest.mark.parametrize(
    ("hand", "count"),
    [
        ("AC 2C", 0),
        ("7S 5H 7D 7C KC", 3),
        ("7S 7D 5H 5C KC", 2),
        ("7S 7D 7C 5H 5C", 4),
        ("7S 7D 7C 7H 5C", 6),
    ],
)
def test_every_two_cards_of_a_rank_are_a_pair(hand, count):
    assert len(pairs_in(cards(hand))) == count


def test_the_pairs_keep_the_order_of_the_hand():
    assert pairs_in(cards("7S 5H 7D 5C")) == [cards("7S 7D"), cards("5H 5C")]


def test_the_whole_deck():
    assert len(pairs_in(DECK)) == 13 * 6
