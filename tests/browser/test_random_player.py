import os

import pytest

from games.engine.catalogue import GAMES
from tests.browser.random_player import RandomPlayer

# For a longer hunt: SEEDS="2 3 4 5" ROUNDS=3 make test-slow ARGS="-k random_player"
SEEDS = [int(seed) for seed in os.environ.get("SEEDS", "7").split()]
ROUNDS = int(os.environ.get("ROUNDS", 1))
DEEDS = {"drag", "tap", "type", "undo", "reload", "cut", "second_tab"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("key", GAMES)
def test_every_move_shown_is_saved_or_openly_taken_back(new_page, site, key, seed):
    player = RandomPlayer(new_page(has_touch=True), site, key, seed)
    player.play(rounds=ROUNDS)
    # A game may offer no such move when its turn comes.
    for _ in range(3):
        player.play(rounds=0 if DEEDS.issubset(player.done) else 1)
    assert DEEDS.issubset(player.done)
