from dataclasses import replace
from random import Random

import pytest

from games.coach.lines import continuation, described, key_of, shape
from games.engine import Move, autoplay, deal, play, rules_for
from games.engine.catalogue import every_rules, options_key
from games.formats import write_moves
from games.models import Analysis
from games.solver import solve
from tests.deals.disguises import disguised

SAMPLE = ("freecell", "bakers-game", "klondike", "spider", "pyramid", "tripeaks", "forty-thieves")


def first_win(rules):
    openings = (deal(rules, number) for number in range(1, 5000))
    opening, moves = next((each, moves) for each in openings if (moves := solve(each, budget=50_000).moves))
    return opening, Analysis(**described(opening), verdict="winnable", line=write_moves(moves, opening))


def elsewhere(position, move, random):
    """The same move, to any empty pile of the kind that it names."""
    if move.target.kind not in ("cell", "column") or position.cards(move.target):
        return move
    if position.stock and not position.rules.draw:
        return move  # the next row will tell the spaces apart
    empty = [
        pile for pile in position.rules.piles if pile.kind == move.target.kind and not position.cards(pile)
    ]
    return Move(move.source, random.choice(empty), move.size)


@pytest.mark.parametrize("autoplays", [True, False])
@pytest.mark.parametrize(
    "rules",
    [
        rules
        for rules in every_rules()
        if rules.key in SAMPLE and options_key(rules) in ("", "cells=2", "kings-only=1", "draw=3&passes=3")
    ],
    ids=lambda rules: f"{rules.key} {options_key(rules)}",
)
def test_a_line_is_kept_whichever_cell_or_space_is_used(rules, autoplays):
    position, finding = first_win(rules)
    random, seen = Random(1), set()
    while not position.is_won:
        assert shape(position) not in seen
        seen.add(shape(position))
        move = elsewhere(position, continuation(finding, position)[0], random)
        position = play(position, move)
        position = autoplay(position, move)[0] if autoplays else position


def test_a_loop_in_a_line_is_left_out():
    opening, finding = first_win(rules_for("klondike"))
    plain = continuation(finding, opening)
    finding.line = "sw " * 25 + finding.line
    assert continuation(finding, opening) == plain


def test_other_positions_and_other_rules_are_not_on_the_line():
    opening, finding = first_win(rules_for("freecell"))
    assert continuation(finding, deal(opening.rules, 9999)) is None
    assert continuation(finding, replace(opening, rules=rules_for("bakers-game"))) is None


def test_a_key_ignores_the_order_of_columns_but_not_the_rules():
    opening = deal(rules_for("bakers-game"), 1)
    assert key_of(opening) == key_of(disguised(opening, suits=range(4)))
    assert key_of(opening) != key_of(deal(rules_for("bakers-game", kings_only=True), 1))
