import os

import pytest

from games.engine.catalogue import GAMES
from tests.browser.random_player import RandomPlayer

# For a longer hunt: SEEDS="2 3 4 5" ROUNDS=3 make test-slow ARGS="-k random_player"
SEEDS = [int(seed) for seed in os.environ.get("SEEDS", "7").split()]
ROUNDS = int(os.environ.get("ROUNDS", 1))


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("key", GAMES)
def test_every_move_shown_is_saved_or_openly_taken_back(new_page, site, key, seed):
    player = RandomPlayer(new_page(has_touch=True), site, key, seed)
    player.play(rounds=ROUNDS)
    assert {"drag", "tap", "type", "reload"} <= set(player.done)
