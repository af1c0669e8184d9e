import json
import pickle
from pathlib import Path

import pytest

from games.engine import BadOption, deal, rules_for
from games.engine.catalogue import GAMES, options_key, options_label, rules_from_key
from games.engine.explaining import differences, sentences, tips
from games.engine.words import together
from tests.engine.release_games import digests
from tests.positions import EVERY_RULES, rules_id


def test_the_first_eight_games_play_as_they_did_in_release_1_1_0():
    assert digests(4) == json.loads(Path(__file__).with_name("release_games.json").read_text())


def test_declarations_are_plain_data():
    positions = [deal(rules, 1) for rules in EVERY_RULES]
    assert pickle.loads(pickle.dumps(positions)) == positions
    assert len({rules.play_key for rules in EVERY_RULES}) == len(EVERY_RULES)


def test_each_choice_of_options_has_its_own_key():
    assert len(set(map(rules_id, EVERY_RULES))) == len(EVERY_RULES)
    assert [rules_from_key(rules.key, options_key(rules)) for rules in EVERY_RULES] == EVERY_RULES


def test_options_may_be_text_in_any_order():
    rules = rules_for("klondike", passes=" 1", draw="3")
    assert (options_key(rules), options_label(rules)) == ("draw=3&passes=1", "draw 3, 1 pass")
    assert options_key(rules_for("klondike", passes="Unlimited", draw=1)) == ""
    assert rules_for("klondike", passes=None) is GAMES["klondike"]


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("chess", {}, "There is no game called “chess”."),
        ("klondike", {"passes": "none"}, "can be unlimited, 1 or 3, not “none”."),
        ("freecell", {"cells": 5}, "The option cells can be 0, 1, 2, 3 or 4, not “5”."),
        ("freecell", {"kings_only": True}, "FreeCell has no option “kings-only”."),
        ("klondike", {"draw": 2}, "The option draw can be 1 or 3, not “2”."),
    ],
)
def test_a_bad_choice_is_named(game, options, message):
    with pytest.raises(BadOption, match=message):
        rules_for(game, **options)


def test_the_rules_and_tips_follow_the_options():
    text = str(together(sentences(rules_for("klondike", draw=3, passes=1))))
    assert "turns 3 cards at a time" in text
    assert "only once" in text
    no_cells = rules_for("freecell", cells=0)
    assert not {"cell", "cells", "waste"} & set(str(together(sentences(no_cells) + tips(no_cells))).split())


def test_rules_that_play_differently_read_differently():
    by_words = {}
    for rules in EVERY_RULES:
        by_words.setdefault(tuple(map(str, sentences(rules))), []).append(rules)
    assert [each for each in by_words.values() if len(each) > 1] == []


def test_a_game_is_told_by_how_it_differs_from_its_parent():
    russian = GAMES["russian"]
    told = differences(russian, GAMES[russian.parent])
    assert (russian.parent, str(together(told))) == (
        "yukon",
        "The two must be of one suit, such as hearts on hearts.",
    )


def test_a_change_to_a_field_that_no_part_has_is_refused():
    with pytest.raises(TypeError, match="0 parts of yukon have a field called cells"):
        GAMES["yukon"].but(cells=2)
