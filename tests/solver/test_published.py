"""The measured shares of winnable deals against published ones: a check of the rules and the solver."""

from math import sqrt

import pytest

from games.engine.figures import measured
from tests.benchmarks.figures import PUBLISHED
from tests.benchmarks.solver_table import rules_of


@pytest.mark.parametrize(("key", "per_cent"), PUBLISHED.items())
def test_a_published_share_lies_between_the_deals_won_and_those_not_proved_lost(key, per_cent):
    sample, share = measured(rules_of(key), "winnable"), per_cent / 100
    deals = sample["deals"]
    # Chance alone passes this margin in one game of a hundred.
    margin = 2.6 * sqrt(deals * share * (1 - share))
    assert deals >= 1000
    assert sample["won"] - margin <= share * deals <= sample["won"] + sample["undecided"] + margin
