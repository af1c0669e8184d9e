"""What holds of every declared game, under every choice of options."""

import random
from collections import Counter
from dataclasses import replace
from functools import reduce
from itertools import chain, product

import pytest

from games.engine import HOME, TURN, IllegalMove, Kind, Move, autoplay, deal, legal_moves, narration, play
from games.engine.automatic import finishing_moves, is_safe
from games.engine.dead_ends import is_stuck
from games.engine.moves import apply, checked, every_move, make, shape, tidied
from games.engine.parts import Columns, Reserve
from games.engine.validation import validate
from games.formats import read_move
from games.formats.snapshot import pack, unpack
from tests.positions import BUILDING_RULES, EVERY_RULES, random_walk, rules_id

every_game = pytest.mark.parametrize("rules", EVERY_RULES, ids=rules_id)
DEALS = (1, 2**31 + 5, 2**33 - 1)


def walks(rules, length=60):
    return chain.from_iterable(random_walk(rules, seed, length) for seed in DEALS)


@every_game
def test_cards_are_conserved_and_snapshots_restore_them(rules):
    for _, move, after in walks(rules):
        settled, automatic = autoplay(after, move)
        assert reduce(play, automatic, after) == settled
        for position in {after, settled}:
            validate(position)
            assert Counter(chain(*position.piles)) == Counter(rules.deck)
            assert unpack(pack(position), rules) == position


@every_game
def test_each_move_reads_back_from_the_text_that_it_prints_as(rules):
    for position, _, _ in walks(rules, 40):
        moves = legal_moves(position)
        assert [read_move(str(move), position) for move in moves] == moves


@every_game
def test_a_move_plays_if_it_is_listed_and_is_otherwise_refused_with_a_reason(rules):
    position = list(random_walk(rules, 7, 25))[-1][0]
    played, reasons = set(), set()
    for move in map(Move._make, product(rules.piles, {HOME, TURN.target, *rules.piles}, range(4))):
        try:
            played.add(checked(position, move))
        except IllegalMove as refusal:
            reasons.add(refusal.message)
    listed = {move for move in legal_moves(position) if move.size < 4}
    # A pair may be named in either order.
    assert played == listed | {Move(b, a, 2) for a, b, size in listed if size == 2 and rules.pairs}
    assert all(words[0].isupper() and words.endswith(".") and "{" not in words for words in map(str, reasons))


@every_game
def test_no_words_for_a_move_name_a_card_that_is_hidden(rules):
    def in_view(position):
        return {card.name for pile in rules.piles for card in position.face_up(pile)}

    def named_in(words):
        text = str(words)
        return {card.name for card in rules.deck if card.name in text}

    for before, move, after in walks(rules, 25):
        step = make(before, move)
        assert named_in(narration.instruction(before, move)) <= in_view(before)
        assert named_in(narration.report([step])) <= in_view(before) | in_view(after)


def tiny(rules):
    """The same game on a deck and a table that are small enough to search whole."""
    rules = rules.but(ranks=3 if rules.decks > 1 else 4, options=())
    columns, start = rules.group(Columns), rules.home.start.name != "EMPTY"
    cards = len(rules.deck) - 4 * start - (rules.setting("filled") if rules.piles_of[Kind.CELL] else 0)
    if rules.group(Reserve):
        rules, cards = rules.but(reserve=2), cards - 2
    if rules.piles_of[Kind.CELL]:
        rules = rules.but(cells=max(rules.setting("filled"), 1))
    holds_cards = rules.stock and rules.stock.hides_cards() and not rules.stock.is_shuffled
    cards = 9 * rules.decks if holds_cards else cards + (rules.home.start.name == "FELLOWS")
    width = max(3, -(-cards // getattr(rules.stock, "depth", 99)))
    depths = tuple(len(range(slot, cards, width)) for slot in range(width))
    return rules.but(depths=depths, face_down=(1,) * bool(columns.face_down))


def winnable(start, most=400):
    """Whether each position that play can reach can be won; None if there are too many."""
    parents, untried, won = {shape(start): []}, [start], []
    while untried and len(parents) < most:
        position = untried.pop()
        won += [shape(position)] * position.is_won
        for after in (apply(position, move) for move in every_move(position)):
            untried += [after] * (shape(after) not in parents)
            parents.setdefault(shape(after), []).append(shape(position))
    if untried:
        return None
    wins = set()
    while won:
        if (key := won.pop()) not in wins:
            wins.add(key)
            won += parents[key]
    return {key: key in wins for key in parents}


@pytest.mark.parametrize(
    "rules",
    list({tiny(rules).play_key: tiny(rules) for rules in BUILDING_RULES}.values()),
    ids=lambda rules: rules.key,
)
def test_a_safe_move_never_loses_a_game_and_a_dead_end_is_never_won(rules):
    tried = 0
    for seed in range(1, 60):
        chance, start = random.Random(seed), deal(rules, seed)
        for _ in range(6 * seed * rules.decks):
            if moves := every_move(start):
                start = apply(start, chance.choices(moves, [1 + 9 * move.goes_home for move in moves])[0])
        verdicts = winnable(start) or {}
        for (piles, face_down, redeals), wins in chance.sample(
            list(verdicts.items()), min(len(verdicts), 60)
        ):
            orders = start.orders[len(start.orders) - (redeals or 0) :] if start.orders else ()
            position = replace(start, piles=piles, face_down=face_down, redeals=redeals, orders=orders)
            assert tidied(position) == position
            assert not (wins and is_stuck(position, most=10))
            assert wins or not finishing_moves(position)
            for move in filter(lambda move: is_safe(position, move), every_move(position)):
                assert verdicts[shape(apply(position, move))] == wins, (position, move)
            tried += 1
        if tried > 60 or (tried and seed > 8):
            break
    assert tried
