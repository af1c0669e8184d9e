import pytest

from games.engine import BadOption, autoplay, deal, rules_for
from games.engine.cards import Build
from games.engine.catalogue import GAMES, options_key, options_label, rules_from_key
from games.engine.families.cells import CellRules
from games.engine.options import KINGS_ONLY
from games.formats import check_solution, read_board, write_board, write_moves
from games.formats.snapshot import pack, unpack
from tests.positions import EVERY_RULES, random_walk, rules_id


def test_each_choice_of_options_has_its_own_key():
    assert len(set(map(rules_id, EVERY_RULES))) == len(EVERY_RULES)
    assert [rules_from_key(rules.key, options_key(rules)) for rules in EVERY_RULES] == EVERY_RULES


def test_options_may_be_text_in_any_order():
    rules = rules_for("klondike", passes=" 1", draw="3")
    assert (options_key(rules), options_label(rules)) == ("draw=3&passes=1", "draw 3, 1 pass")
    assert options_key(rules_for("klondike", passes="Unlimited", draw=1)) == ""


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("golf", {}, "There is no game called “golf”. The games are freecell, "),
        ("freecell", {"cells": 5}, "The option cells can be 0, 1, 2, 3 or 4, not “5”."),
        ("freecell", {"kings_only": True}, "FreeCell has no option “kings-only”."),
        ("klondike", {"draw": 2}, "The option draw can be 1 or 3, not “2”."),
    ],
)
def test_a_bad_choice_is_named(game, options, message):
    with pytest.raises(BadOption, match=message):
        rules_for(game, **options)


def test_the_rules_are_described_as_chosen():
    text = " ".join(rules_for("klondike", draw=3, passes=1).describe())
    assert "turns 3 cards at a time" in text
    assert "You have 1 pass" in text
    assert "free cell holds" not in " ".join(rules_for("freecell", cells=0).describe())


def test_a_sixth_game_takes_one_small_definition(monkeypatch):
    towers = CellRules(
        key="towers",
        name="Towers",
        tagline="Ten columns of five, built by suit.",
        depths=(5,) * 10,
        build=Build.SUIT,
        cells=4,
        options=(KINGS_ONLY,),
    )
    monkeypatch.setitem(GAMES, "towers", towers)
    rules = rules_for("towers", kings_only="yes")
    start, steps = deal(rules, 1), list(random_walk(rules, 1, 3))
    assert (start.free_cells, len(start.columns), len(steps)) == (2, 10, 3)
    assert "The 10 columns build down by suit." in rules.describe()
    _, last, end = steps[-1]
    autoplay(end, last)[0].validate()
    assert unpack(pack(end), rules) == read_board(write_board(end), rules) == end
    assert check_solution(write_moves([move for _, move, _ in steps], start), start).position == end
