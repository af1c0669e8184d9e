from itertools import pairwise

import pytest

from games.engine import deal, rules_for
from games.engine.scoring import STANDARD, VEGAS
from games.formats.notation import walk
from tests.positions import arranged, random_walk

KLONDIKE = rules_for("klondike")
TABLE = arranged(KLONDIKE, "9D | AH", "4H", "KD | 3S", "5S", stock="JC", waste="AS 3C", home=(0, 4, 0, 0))


def earned(scoring, text, position):
    return scoring.earned(position, [move for move, _ in walk(text, position)])


@pytest.mark.parametrize(
    ("text", "standard", "vegas"),
    [
        ("w2", 5, 0),
        ("w2 wh", 5 + 10, 5),
        ("32", 5, 0),
        ("1h", 10 + 5, 5),
        ("24", 0, 0),
        ("hd4", -15, -5),
        ("hd4 4h", -15 + 10, 0),
        ("s", 0, 0),
        ("s s", -100, 0),
    ],
)
def test_points(text, standard, vegas):
    assert (earned(STANDARD, text, TABLE), earned(VEGAS, text, TABLE)) == (standard, vegas)


def test_a_pass_costs_less_in_draw_three():
    assert earned(STANDARD, "s " * 18, deal(rules_for("klondike", draw=3), 1)) == -40


def test_no_debt_is_carried_unseen():
    total, position = 0, TABLE
    for move, after in walk("s s 1h", TABLE):
        total, position = STANDARD.add(total, position, move, after), after
    assert total == 15


def test_a_debt_stored_by_the_first_release_is_forgiven():
    ((move, after),) = walk("1h", TABLE)
    assert (STANDARD.show(-85), STANDARD.add(-85, TABLE, move, after)) == ("0", 15)


def test_vegas_starts_in_debt():
    assert VEGAS.show(VEGAS.opening(deal(KLONDIKE, 1))) == "−52"
    assert VEGAS.opening(TABLE) == -52 + 4 * 5


@pytest.mark.parametrize(("draw", "passes"), [(1, 1), (3, 3)])
def test_vegas_limits_the_passes(draw, passes):
    assert VEGAS.adapt(rules_for("klondike", draw=draw)) == rules_for("klondike", draw=draw, passes=passes)


@pytest.mark.parametrize("scoring", [STANDARD, VEGAS], ids=lambda scoring: scoring.key)
def test_coming_back_to_a_position_never_raises_the_score(scoring):
    scores, total = {}, 0
    for before, move, after in random_walk(KLONDIKE, 5, 1500):
        total += scoring.points(before, move, after)
        scores.setdefault(after, []).append(total)
    returns = [pair for history in scores.values() for pair in pairwise(history)]
    assert returns
    assert all(later <= earlier for earlier, later in returns)
