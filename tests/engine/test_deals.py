import csv
import random

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from games.engine import BadDealNumber, InvalidPosition, Kind, deal, lay_out, rules_for, shuffled
from games.engine.cards import DECK
from tests.positions import cards


def test_the_reference_shuffles(shared_data):
    _, *rows = csv.reader((shared_data / "shuffles.tsv").read_text().splitlines(), delimiter="\t")
    assert rows
    for number, decks, order in rows:
        assert shuffled(int(number), int(decks)) == cards(order), number


@pytest.mark.parametrize(("first", "last"), [(1, 2**31 - 1), (2**31, 2**32 - 1), (2**32, 2**33 - 1)])
def test_a_thousand_deals_of_each_range_agree_with_pysol_cards(first, last):
    rules, renderer = rules_for("freecell"), CardRenderer(True)
    for number in (first, last, *random.Random(first).sample(range(first, last), 998)):
        theirs = Game("freecell", number, RandomBase.DEALS_MS).calc_layout_string(renderer)
        assert deal(rules, number).columns == tuple(map(cards, theirs.splitlines())), number


@pytest.mark.parametrize("number", [0, -1, 2**33])
def test_a_number_out_of_range(number):
    with pytest.raises(BadDealNumber, match=f"from 1 to 8,589,934,591; “{number}” is not one"):
        shuffled(number)


def test_klondike_is_dealt_row_by_row():
    position = lay_out(rules_for("klondike"), DECK)
    assert [column[-1] + 1 for column in position.columns] == [1, 8, 14, 19, 23, 26, 28]
    assert position.face_down[:7] == (0, 1, 2, 3, 4, 5, 6)
    assert (position.stock, position.waste) == (DECK[28:], ())


def test_eight_off_deals_its_last_four_cards_to_the_first_cells():
    position = lay_out(rules_for("eight-off"), DECK)
    assert position.columns[1] == DECK[1:48:8]
    assert position.of(Kind.CELL) == (*zip(DECK[48:]), (), (), (), ())


def test_forty_thieves_deals_two_decks_face_up():
    position, order = deal(rules_for("forty-thieves"), 1), shuffled(1, 2)
    assert position.columns == tuple(order[start:40:10] for start in range(10))
    assert (position.stock, len(position.of(Kind.FOUNDATION)), any(position.face_down)) == (
        order[40:],
        8,
        False,
    )


@pytest.mark.parametrize(
    ("deck", "message"),
    [
        (DECK[1:], "FreeCell needs 52 cards, not 51."),
        ((DECK[1], *DECK[1:]), "The ace of diamonds appears 2 times. The ace of clubs is missing."),
        (tuple(range(52)), "A pile holds something that is not a card."),
    ],
)
def test_a_bad_deck_is_refused(deck, message):
    with pytest.raises(InvalidPosition, match=message):
        lay_out(rules_for("freecell"), deck)
