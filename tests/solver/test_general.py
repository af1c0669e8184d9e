"""The compiled general search against the plain one, and against other solvers' verdicts."""

import csv
from collections import Counter
from itertools import islice

import pytest

from games.engine import deal, rules_for
from games.engine.catalogue import GAMES
from games.engine.parts import DOWN, Cells, Foundations
from games.solver import Verdict, plain, solve
from games.solver.family import Attempt
from games.solver.general.family import FAMILY
from games.solver.general.kernel.weights import BY_GAIN, BY_MOVE, BY_STOCK, BY_STOCK_THEN_GAIN, Weights
from games.solver.lines import check_win
from games.solver.search.loop import EXHAUSTED, WON
from games.solver.solving import family_for, search_with
from tests.positions import EVERY_RULES, rules_id
from tests.solver.made_up import KINDS, builder, made_up_deal

# Every kind of attempt that may give a proof, whether or not `solve` would come to it.
ATTEMPTS = [
    Attempt(Weights()),
    Attempt(Weights(foresight=1, layered=BY_STOCK)),
    Attempt(Weights(thorough=0, layered=BY_STOCK_THEN_GAIN)),
    Attempt(Weights(layered=BY_GAIN), width=3),
    Attempt(Weights(layered=BY_MOVE), width=20),
]


def compare(position, most_states):
    """The plain search's verdict, with which the compiled one must agree in every way of searching."""
    expected = plain.search(position, most_states).verdict
    assert FAMILY.represents(position.rules)
    result = search_with(FAMILY, position, 200_000, bool)
    if result.verdict is Verdict.WINNABLE:
        check_win(position, result.moves)
    if expected is not Verdict.UNKNOWN:
        assert result.verdict is expected, (position.rules.play_key, position)
    with FAMILY.tables() as search:
        FAMILY.load(search, position)
        outcomes = {FAMILY.run(search, attempt, 20_000, bool) for attempt in ATTEMPTS}
    assert {Verdict.WINNABLE: EXHAUSTED, Verdict.IMPOSSIBLE: WON}.get(result.verdict) not in outcomes, (
        position
    )
    return expected


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("games", [40, pytest.param(200, marks=pytest.mark.slow)])
def test_made_up_games_get_the_verdicts_of_the_plain_search(kind, games):
    seeds = range(1, games * (5 if kind is builder else 1))
    positions = (made_up_deal(kind, seed) for seed in seeds)
    verdicts = Counter(compare(position, 250) for position in positions if not position.is_won)
    assert min(verdicts[Verdict.WINNABLE], verdicts[Verdict.IMPOSSIBLE]) >= len(seeds) // 8


@pytest.mark.parametrize("rules", EVERY_RULES, ids=rules_id)
def test_every_game_on_offer_has_a_compiled_search(rules):
    assert family_for(rules)


@pytest.mark.parametrize("deals", [4, pytest.param(100, marks=pytest.mark.slow)])
def test_no_verdict_differs_from_those_of_other_solvers(shared_data, deals):
    compared = 0
    for path in sorted((shared_data / "verdicts").glob("*.tsv")):
        for row in islice(csv.DictReader(path.read_text().splitlines(), delimiter="\t"), deals):
            verdict = solve(deal(GAMES[path.stem], int(row["deal"])), budget=20_000).verdict
            if Verdict.UNKNOWN not in (verdict, row["verdict"]):
                compared += 1
                assert verdict == row["verdict"], (path.stem, row)
    assert compared > 15 * deals


def test_last_rows_that_cannot_be_dug_through_lose_aces_up_without_a_search():
    deals = [deal(GAMES["aces-up"], number) for number in range(1, 100)]
    lost = {start for start in deals if solve(start, budget=1).verdict is Verdict.IMPOSSIBLE}
    assert lost > {start for start in deals if len({card.suit for card in start.stock[-4:]}) == 4}


@pytest.mark.parametrize(("ranks", "width"), [(4, 3), (5, 3), (5, 4), (6, 4)])
def test_a_complete_search_finds_no_win_under_a_lid(ranks, width):
    rules = GAMES["aces-up"].but(ranks=ranks, depths=(1,) * width)
    lost = list(filter(FAMILY.is_plainly_lost, (deal(rules, number) for number in range(1, 200))))
    assert lost
    with FAMILY.tables() as search:
        for start in lost:
            FAMILY.load(search, start)
            assert FAMILY.run(search, Attempt(Weights()), 500_000, bool) == EXHAUSTED


class NoHighCards(Cells):
    def moves_to(self, position, source, run):
        return super().moves_to(position, source, run) if run[-1].rank < 4 else ()


def test_a_part_that_no_compiled_search_knows_goes_to_the_plain_one():
    tiny = rules_for("bakers-game").but(ranks=4, depths=(6, 5, 5))
    strict = tiny.but(groups=(tiny.columns, NoHighCards(), Foundations()))
    assert family_for(strict) is None
    verdicts = Counter((solve(deal(tiny, n)).verdict, solve(deal(strict, n)).verdict) for n in range(1, 30))
    assert verdicts[Verdict.WINNABLE, Verdict.IMPOSSIBLE]
    assert {verdict for _, verdict in verdicts} == {Verdict.WINNABLE, Verdict.IMPOSSIBLE}


@pytest.mark.parametrize("number", [1, 3, 4, 6])
def test_a_family_search_is_not_used_for_rules_that_are_only_like_its_own(number):
    rules = rules_for("freecell", cells=1).but(builds=DOWN)
    assert family_for(rules) is FAMILY
    assert solve(deal(rules, number)).verdict is Verdict.WINNABLE
