"""Winning lines, as a player would follow them."""

from itertools import accumulate, pairwise

import pytest

from games.engine import TURN, Kind, autoplay, deal, play, rules_for
from games.formats import read_board, write_moves
from games.formats.notation import walk
from games.solver import solve
from games.solver.lines import check_win, shortened
from tests.positions import EVERY_RULES, random_walk, rules_id

FREECELL = rules_for("freecell")


def first_wins(rules, wanted, **options):
    for number in range(1, 2000):
        if solve(position := deal(rules, number), budget=8000).moves:
            yield position, solve(position, **options).moves
            if not (wanted := wanted - 1):
                return
    raise AssertionError("Too few deals were won.")


@pytest.mark.parametrize("short", [False, True])
@pytest.mark.parametrize("rules", EVERY_RULES, ids=rules_id)
def test_a_line_wins_with_autoplay_on_or_off_and_never_idles(rules, short):
    for start, line in first_wins(rules, 1, short=short, budget=8000):
        path = list(accumulate(line, play, initial=start))
        assert path[-1].is_won
        assert len(set(path)) == len(path)
        for first, second in pairwise(line):
            assert not (first.target.kind is Kind.CELL and second.source == first.target)
        made = 0
        while made < len(line):
            _, automatic = autoplay(path[made + 1], line[made])
            made += 1 + len(automatic)
            assert list(line[made - len(automatic) : made]) == automatic


@pytest.mark.parametrize(
    "game", ["freecell", "klondike", "pyramid", "tripeaks", "spider", "yukon", "canfield", "gypsy"]
)
def test_short_mode_finds_shorter_lines(game):
    plain, short = (
        sum(len(line) for _, line in first_wins(rules_for(game), 3, short=short, budget=30_000))
        for short in (False, True)
    )
    assert short < plain


@pytest.mark.parametrize("rules", EVERY_RULES, ids=rules_id)
def test_positions_from_the_middle_of_careless_games_are_taken(rules):
    for _, _, position in list(random_walk(rules, 1, 40))[::13]:
        result = solve(position, budget=2000)
        end = list(accumulate(result.moves, play, initial=position))[-1]
        assert end.is_won == (result.verdict == "winnable")


@pytest.mark.parametrize("name", ["24-mid", "24-mid-with-colons", "617-as-seen-on-screen"])
def test_the_reference_boards_are_won(shared_data, name):
    position = read_board((shared_data / "boards" / f"{name}.board").read_text(encoding="utf-8"), FREECELL)
    assert solve(position).verdict == "winnable"


@pytest.mark.parametrize(
    ("game", "line", "tidied"),
    [
        ("freecell", "1a ab 2a", "1b 2a"),
        ("freecell", "1a 2b ac bd ca db 3c", "1a 2b 3c"),
        ("klondike", "sw " * 26, "sw"),
    ],
)
def test_tidying_removes_loops_and_double_moves(game, line, tidied):
    position = deal(rules_for(game), 1)
    moves = [step.move for step in walk(line, position)]
    assert write_moves(shortened(position, moves), position) == tidied


def test_a_line_that_does_not_win_is_never_returned():
    with pytest.raises(RuntimeError, match="does not win"):
        check_win(deal(rules_for("klondike"), 1), [TURN])
