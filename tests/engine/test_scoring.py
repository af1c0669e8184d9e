from functools import reduce
from itertools import pairwise

import pytest

from games.engine import deal, rules_for
from games.engine.moves import make
from games.engine.scoring import IN_A_ROW, STANDARD, VEGAS, Score
from games.formats.notation import walk
from tests.positions import arranged, patterned, random_walk

KLONDIKE = rules_for("klondike")
TABLE = arranged(KLONDIKE, "9D | AH", "4H", "KD | 3S", "5S", stock="JC", waste="AS 3C", home=(0, 4, 0, 0))


def score(scoring, text, position, start=0):
    return reduce(scoring.add, walk(text, position), Score(start)).points


def earned(scoring, text, position):
    start = 500 if scoring is STANDARD else scoring.opening(position).points
    return score(scoring, text, position, start) - start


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
    assert score(STANDARD, "s s 1h", TABLE) == 15


@pytest.mark.parametrize(("start", "end"), [(0, 0), (5, 5), (10, 10), (15, 10), (40, 35)])
def test_taking_a_card_back_and_sending_it_home_gains_nothing(start, end):
    assert score(STANDARD, "hd4 4h " * (1 + (start < 15)), TABLE, start) == end


def test_tripeaks_scores_runs_and_peaks():
    peaks = patterned(rules_for("tripeaks"), "7S 9S 8H", "6H - - - - -", stock="TC", waste="5C")
    totals = [score(IN_A_ROW, text, peaks) for text in ("6H", "6H 7S", "6H 7S sw", "6H 7S sw 9S 8H", "sw")]
    assert totals == [1, 1 + 2 + 15, 13, 13 + 1 + 15 + 2 + 30, 0]


def test_vegas_starts_in_debt():
    assert VEGAS.show(VEGAS.opening(deal(KLONDIKE, 1)).points) == "−52"
    assert VEGAS.opening(TABLE).points == -52 + 4 * 5


@pytest.mark.parametrize(("draw", "passes"), [(1, 1), (3, 3)])
def test_vegas_limits_the_passes(draw, passes):
    assert VEGAS.adapt(rules_for("klondike", draw=draw)) == rules_for("klondike", draw=draw, passes=passes)


@pytest.mark.parametrize("scoring", [STANDARD, VEGAS], ids=lambda scoring: scoring.key)
def test_coming_back_to_a_position_never_raises_the_score(scoring):
    scores, total = {}, Score()
    for before, move, after in random_walk(KLONDIKE, 5, 3000):
        total = scoring.add(total, make(before, move))
        scores.setdefault(after, []).append(total.points)
    returns = [pair for history in scores.values() for pair in pairwise(history)]
    assert returns
    assert all(later <= earlier for earlier, later in returns)
