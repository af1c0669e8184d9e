"""Budgets, stopping, bad positions, and what importing the solver costs."""

import os
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count

import pytest

import games.solver
from cardsite.config.solver_cache import use_solver_cache
from games.engine import InvalidPosition, Kind, Pile, deal, rules_for
from games.engine.catalogue import GAMES
from games.engine.parts import ALTERNATE, ANY_CARD, DOWN, UP_OR_DOWN
from games.solver import Result, Verdict, solve
from games.solver.family import SLICE
from games.solver.search.structs import allocate
from games.solver.solving import family_for, folder_for
from tests.positions import arranged, changed

FREECELL, KLONDIKE, THIEVES = map(rules_for, ("freecell", "klondike", "forty-thieves"))
ONE_OF_EACH_FAMILY = list({folder_for(rules): rules for rules in reversed(GAMES.values())}.values())
ONE_OF_EACH_FAMILY += map(rules_for, ("canfield", "gypsy", "forty-and-eight", "golf", "gaps"))
LOST = deal(FREECELL, 11982)


def test_the_public_names():
    assert games.solver.__all__ == ["Result", "Verdict", "odds", "solve"]


def test_importing_the_solver_leaves_numba_alone():
    script = "import sys, games.solver.odds; sys.exit(bool({'numba', 'numpy', 'django'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("budget", [0, 1, 500, SLICE + 1])
def test_a_spent_budget_is_unknown_and_never_a_proof(budget):
    assert solve(LOST, budget=budget) == Result(Verdict.UNKNOWN, (), budget)


@pytest.mark.parametrize("rules", ONE_OF_EACH_FAMILY, ids=lambda rules: rules.key)
def test_a_result_repeats_whatever_was_searched_before_and_in_any_thread(rules):
    def result(number):
        return solve(deal(rules, number), budget=8000, short=True)

    forwards = [result(number) for number in range(1, 5)]
    assert all(found.states <= 8000 for found in forwards)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(result, range(4, 0, -1))) == forwards[::-1]


def test_no_time_means_unknown():
    assert solve(LOST, seconds=0) == Result(Verdict.UNKNOWN)


def test_stop_is_asked_between_slices_and_once_is_enough():
    asked = count(1)
    result = solve(LOST, stop=lambda: next(asked) == 3)
    assert result.verdict is Verdict.UNKNOWN
    assert 0 < result.states <= 2 * SLICE


def test_stopping_the_search_for_a_short_line_keeps_the_win():
    position, asked = deal(FREECELL, 2), count()
    plain = solve(position, stop=lambda: next(asked) < 0)
    allowed = next(asked)
    asked = count()
    assert solve(position, short=True, stop=lambda: next(asked) >= allowed) == plain


def test_a_won_position_needs_no_moves():
    assert solve(arranged(FREECELL, home=(13,) * 4)) == Result(Verdict.WINNABLE)


@pytest.mark.parametrize("game", ["freecell", "streets-and-alleys"])
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda start: changed(start, {Pile(Kind.COLUMN, 1): start.columns[0]}), "appears 2 times"),
        (lambda start: changed(start, {Pile(Kind.COLUMN, 1): [200]}), "not a card"),
        (lambda start: replace(start, piles=start.piles[1:]), "not the piles"),
        (lambda start: replace(start, face_down=(99, *start.face_down[1:])), "face-down"),
        (lambda start: replace(start, redeals=300), "redeals"),
        (lambda start: replace(start, base=40), "base rank"),
    ],
)
def test_a_bad_position_never_reaches_compiled_code(game, spoil, message):
    with pytest.raises(InvalidPosition, match=message):
        solve(spoil(deal(rules_for(game), 1)))


@pytest.mark.parametrize(
    "rules",
    [
        FREECELL.but(decks=2, depths=(8,) * 13, cells=8),
        FREECELL.but(depths=(4,) * 13),
        FREECELL.but(depths=(2,) * 26),
        KLONDIKE.but(space=ANY_CARD),
        THIEVES.but(builds=DOWN & ALTERNATE),
        rules_for("pyramid").but(passes=None),
        rules_for("tripeaks").but(takes=UP_OR_DOWN),
    ],
)
def test_a_game_that_is_newly_declared_is_solved(rules):
    assert any(solve(deal(rules, number), budget=3000).moves for number in range(1, 9))


@pytest.mark.parametrize("rules", ONE_OF_EACH_FAMILY, ids=lambda rules: rules.key)
def test_the_tables_have_the_documented_cap(rules):
    assert allocate(family_for(rules).struct).raw.nbytes < 700 * 2**20


def test_compiled_code_is_kept_in_the_data_directory_unless_told_otherwise(monkeypatch, tmp_path):
    monkeypatch.setenv("CARDSITE_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("NUMBA_CACHE_DIR", "elsewhere")
    use_solver_cache()
    assert os.environ["NUMBA_CACHE_DIR"] == "elsewhere"
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    use_solver_cache()
    assert os.environ["NUMBA_CACHE_DIR"] == str(tmp_path / "solver")


def test_a_process_keeps_the_tables_of_one_family_at_a_time(monkeypatch):
    # Windows commits all of a table, touched or not.
    made = []

    def allocate_alone(struct):
        assert not any(earlier() is not None for earlier in made)
        search = allocate(struct)
        made.append(weakref.ref(search.raw.base))
        return search

    monkeypatch.setattr("games.solver.family.allocate", allocate_alone)
    monkeypatch.setattr("games.solver.family._idle", {})
    for rules in (FREECELL, FREECELL, KLONDIKE, THIEVES, FREECELL):
        solve(deal(rules, 1), budget=10)
    assert len(made) == 4
