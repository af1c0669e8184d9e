"""What Cardsite writes, it reads back, in every game and under every option."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import deal
from games.formats import check_solution, read_board, write_board, write_moves
from tests.positions import EVERY_RULES, random_walk, rules_id


@pytest.mark.parametrize("rules", EVERY_RULES, ids=rules_id)
@settings(max_examples=3)
@given(seed=st.integers(1, 2**33 - 1))
def test_boards_and_moves_read_back(rules, seed):
    start, walk = deal(rules, seed), list(random_walk(rules, seed, 120))
    for position in (start, *(after for _, _, after in walk[::-11])):
        assert read_board(write_board(position), rules) == position
    if moves := tuple(move for _, move, _ in walk):
        solution = check_solution(write_moves(moves, start), start)
        assert (solution.moves, solution.dialect, solution.bad_move) == (moves, "explicit", None)
