"""Verdicts against a plain search, and against what is published."""

import csv
from collections import Counter
from itertools import accumulate, islice

import pytest

from games.engine import deal, lay_out, play, rules_for
from games.engine.cards import CARDS_BY_CODE
from games.engine.deals import LAST_DEAL
from games.formats import read_board, write_moves
from games.solver import Verdict, plain, solve
from games.solver.odds import choices
from games.solver.search.loop import EXHAUSTED, MAX_STATES
from games.solver.solving import family_for, folder_for
from games.solver.survey import Survey, survey
from games.solver.weights import SWITCHES
from tests.positions import EVERY_RULES, arranged, rules_id
from tests.solver.small import narrowed, small_positions

FREECELL = rules_for("freecell")
IMPOSSIBLE = (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948)


def is_ever_called_lost(position, budget):
    """Whether any kind of attempt would prove a loss, though `solve` may never reach it."""
    family = family_for(position.rules)
    attempts = islice(family.attempts(position.rules), 30)
    kinds = {
        (a.relaxed, a.width == MAX_STATES, *(getattr(a.weights, s, 0) for s in SWITCHES)): a for a in attempts
    }
    with family.tables() as search:
        family.load(search, position)
        return any(family.run(search, a, budget, lambda: False) == EXHAUSTED for a in kinds.values())


@pytest.mark.parametrize("rules", list(filter(folder_for, EVERY_RULES)), ids=rules_id)
@pytest.mark.slow
def test_small_positions_agree_with_a_plain_search(rules):
    outcomes = Counter()
    for position in small_positions(rules, range(45)):
        expected = plain.search(position, 100).verdict
        if expected is not Verdict.UNKNOWN:
            outcomes[expected] += 1
            assert solve(position).verdict is expected, position
            assert is_ever_called_lost(position, 100_000) is (expected is Verdict.IMPOSSIBLE), position
    assert min(outcomes[Verdict.WINNABLE], outcomes[Verdict.IMPOSSIBLE]) >= 4


@pytest.mark.parametrize("rules", EVERY_RULES, ids=rules_id)
def test_no_position_on_a_winning_line_is_impossible(rules):
    deals = (deal(rules, number) for number in range(1, 2000))
    start, line = next((start, moves) for start in deals if (moves := solve(start, budget=5000).moves))
    for position in islice(accumulate(line, play, initial=start), 0, None, 7):
        assert not is_ever_called_lost(position, 1000), position


@pytest.mark.parametrize("number", IMPOSSIBLE)
def test_the_impossible_freecell_deals_are_proved(number):
    assert solve(deal(FREECELL, number)).verdict is Verdict.IMPOSSIBLE


# Hard for a search; then the two that are lost by sending home every card that fits.
@pytest.mark.parametrize("number", [57148, 392001, 568965, 588865, 1941, 98714])
def test_hard_freecell_deals_are_won(number):
    assert solve(deal(FREECELL, number)).verdict is Verdict.WINNABLE


@pytest.mark.parametrize("number", [276, 278, 761, 860, 915, 937, 1005, 1028, 1030, 1188, 1534, 1535, 1548])
def test_bakers_deals_that_an_incomplete_search_misses_are_won(number):
    assert solve(deal(rules_for("bakers-game"), number)).verdict is Verdict.WINNABLE


@pytest.mark.parametrize(
    ("game", "kings_only", "winnable"),
    [("bakers-game", 0, 1528), ("bakers-game", 1, 651), ("eight-off", 0, 2000), ("eight-off", 1, 1998)],
)
def test_the_known_counts_among_the_first_2000_deals(game, kings_only, winnable):
    found = survey(rules_for(game, kings_only=kings_only), range(1, 2001))
    assert (found.winnable, len(found.impossible), found.unknown) == (winnable, 2000 - winnable, [])


@pytest.mark.parametrize("game", ["pyramid", "tripeaks"])
@pytest.mark.parametrize("decks", [60, pytest.param(500, marks=pytest.mark.slow)])
def test_the_reference_decks_get_their_verdicts(shared_data, game, decks):
    lines = (shared_data / "pyramid-tripeaks.tsv").read_text(encoding="utf-8").splitlines()
    for row in islice(csv.DictReader(lines, delimiter="\t"), decks):
        position = lay_out(rules_for(game), [CARDS_BY_CODE[code] for code in row["cards"].split()])
        assert solve(position).verdict == row[game], row["cards"]


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_spider_deals_are_won(suits):
    rules = rules_for("spider", suits=suits)
    assert {solve(deal(rules, number)).verdict for number in range(1, 4)} == {Verdict.WINNABLE}


def test_spider_is_won_with_eight_spaces_to_fill_from_one_run(shared_data):
    board = (shared_data / "misread" / "spider-spaces-1.board").read_text(encoding="utf-8")
    position = read_board(board, rules_for("spider"))
    assert solve(position, budget=20_000).verdict is Verdict.WINNABLE
    assert choices(position, stock_seen=False)


def test_forty_thieves_77_is_proved_impossible():
    assert solve(deal(rules_for("forty-thieves"), 77)).verdict is Verdict.IMPOSSIBLE


@pytest.mark.parametrize("first", [1, 2**31 - 5, 2**32 - 5, LAST_DEAL - 9])
@pytest.mark.parametrize(("game", "budget"), [("bakers-game", None), ("eight-off", 30), ("freecell", 200)])
def test_a_survey_deals_and_decides_as_solve_does(game, budget, first):
    rules, numbers, expected = rules_for(game), range(first, first + 10), Survey()
    for number in numbers:
        expected.record(number, solve(deal(rules, number), budget=budget))
    found = survey(rules, numbers, budget)
    assert (found.winnable, found.impossible) == (expected.winnable, expected.impossible)
    # A survey counts a line before it is tidied.
    assert 0 <= found.moves - expected.moves <= found.winnable


@pytest.mark.parametrize("draw", [1, 3])
def test_klondike_can_need_a_card_sent_home_and_taken_straight_back(draw):
    # The nine must lie on the ten to free the queen, but the ten must first leave, to turn up the jack.
    rules = narrowed(rules_for("klondike", draw=draw), 2)
    position = arranged(rules, "KS KH QH JS TH 8H JH | TS", "QS | 9H", home=(13, 13, 7, 9))
    assert write_moves(solve(position).moves, position).startswith("1h hs1 21 12 1h")
