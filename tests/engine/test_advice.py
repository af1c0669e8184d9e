import pytest

from games.engine import TURN, Kind, Pile, legal_moves, play, rules_for
from games.engine.advice import best_move, needed_at_home
from games.engine.dead_ends import is_stuck
from tests.positions import arranged, cards

FREECELL, KLONDIKE, THIEVES = map(rules_for, ("freecell", "klondike", "forty-thieves"))
DRAW_3 = rules_for("klondike", draw=3)
BLACK = ("3C", "5C", "7C", "9C", "JC", "3S", "5S", "7S")


@pytest.mark.parametrize(
    ("position", "stuck"),
    [
        pytest.param(arranged(FREECELL, *BLACK, cells="KC KD KH KS"), True, id="full cells"),
        pytest.param(arranged(FREECELL, *BLACK, cells="KC KD KH"), False, id="a free cell"),
        pytest.param(arranged(FREECELL, *BLACK, cells="KC KD KH 2H"), False, id="a cell's card builds"),
        pytest.param(arranged(FREECELL, home=(13,) * 4), False, id="won"),
        pytest.param(arranged(KLONDIKE, "9C", stock="2C 3C", waste="4C"), True, id="a dead stock"),
        pytest.param(arranged(KLONDIKE, "9C", stock="2C 8H"), False, id="later in the stock"),
        pytest.param(arranged(KLONDIKE, "9C", waste="8H 2C"), False, id="in the next pass"),
        pytest.param(arranged(rules_for("klondike", passes=1), "9C", waste="8H 2C"), True, id="no next pass"),
        pytest.param(arranged(THIEVES, *BLACK, "9S", "JS", waste="AH 9H"), True, id="thieves"),
        pytest.param(arranged(DRAW_3, "9C", stock="2C 8H 3C 4C"), True, id="never on top in draw 3"),
        pytest.param(arranged(DRAW_3, "9C", stock="2C 8H 3C 4C", waste="5C"), False, id="once regrouped"),
        pytest.param(arranged(rules_for("golf"), "9C", waste="2C", stock="KD"), True, id="golf"),
        pytest.param(arranged(rules_for("golf"), "9C", waste="2C", stock="8D"), False, id="golf's stock"),
        pytest.param(arranged(rules_for("aces-up"), "9C", "8D"), True, id="from space to space"),
        pytest.param(arranged(rules_for("cruel"), "9C", "2D"), False, id="a redeal"),
        pytest.param(arranged(rules_for("cruel"), "9C 2D"), True, id="a redeal that changes nothing"),
        pytest.param(arranged(rules_for("alaska"), "2C | 5H 6H", "3C | 7H"), False, id="to turn up"),
        pytest.param(arranged(KLONDIKE, "KS QH"), True, id="a king between spaces"),
        pytest.param(arranged(KLONDIKE, "2C | KS QH"), False, id="a king off a hidden card"),
        pytest.param(arranged(KLONDIKE, "4H", home=(3, 0, 0, 0)), True, id="a pointless taking back"),
        pytest.param(
            arranged(KLONDIKE, "4H", "9D | 2H", home=(3, 0, 0, 0)), False, id="a useful taking back"
        ),
        pytest.param(
            arranged(KLONDIKE, "4H", stock="2D", home=(3, 0, 0, 0)), False, id="taken back for the stock"
        ),
        pytest.param(arranged(KLONDIKE, "2D | 9S 8H", "3D | 9C"), True, id="to and fro between twins"),
        pytest.param(
            arranged(KLONDIKE, "2D | 3C 2H", "3D | 3S", home=(2, 0, 0, 0)), False, id="to a twin, to go home"
        ),
    ],
)
def test_no_moves_left_is_said_only_when_true(position, stuck):
    assert bool(is_stuck(position)) == stuck


def test_a_dead_stock_stays_dead_however_it_is_turned():
    position = arranged(DRAW_3, "9C", stock="2C 8H 3C 4C")
    for _ in range(7):
        position = play(position, TURN)
        assert is_stuck(position)


@pytest.mark.parametrize(
    ("columns", "home", "best"),
    [
        pytest.param(("KC 3H", "4S"), (2, 0, 2, 2), "1h", id="safely home"),
        pytest.param(("KC 3H", "4S"), (0, 0, 2, 0), "12", id="a build"),
        pytest.param(("KC 3H", "9S"), (0, 0, 2, 0), "1h", id="home"),
        pytest.param(("KC 3H", "9S"), None, "13", id="a space"),
        pytest.param(("KC 9H", *BLACK[:7]), None, "1a", id="a cell"),
        pytest.param(("3H", "9S"), None, "1a", id="not from one space to another"),
    ],
)
def test_the_best_destination(columns, home, best):
    position = arranged(FREECELL, *columns, home=home)
    choices = [move for move in legal_moves(position) if move.source == Pile(Kind.COLUMN)]
    assert str(best_move(position, choices)) == best


def test_the_cards_needed_at_home():
    position = arranged(THIEVES, home=(0, 13, 4, 9, 0, 13, 2, 13))
    assert needed_at_home(position) == set(cards("AC 5H 3H TS"))


def test_a_stock_that_has_not_been_seen_is_never_called_dead():
    assert not is_stuck(arranged(KLONDIKE, "9C", stock="2C 3C"), stock_seen=False)
    assert is_stuck(arranged(rules_for("klondike", passes=1), "9C", waste="8H 2C"), stock_seen=False)
