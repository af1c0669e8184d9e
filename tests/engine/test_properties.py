"""What holds of every game under every choice of options."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import HOME, IllegalMove, Kind, Move, autoplay, legal_moves, play
from games.engine.piles import WASTE
from games.formats.snapshot import pack, unpack
from tests.positions import EVERY_RULES, random_walk, rules_id

pytestmark = pytest.mark.parametrize("rules", EVERY_RULES, ids=rules_id)
DEALS = st.integers(1, 2**33 - 1)


@settings(max_examples=4)
@given(seed=DEALS)
def test_cards_are_conserved_and_snapshots_restore_them(rules, seed):
    for _, move, after in random_walk(rules, seed, 80):
        for position in (after, autoplay(after, move)[0]):
            held = Counter(card for pile in rules.piles for card in position.cards(pile))
            assert held == Counter(rules.deck)
            assert unpack(pack(position), rules) == position


@settings(max_examples=3)
@given(seed=DEALS)
def test_automatic_moves_are_legal_and_replay(rules, seed):
    for _, move, position in random_walk(rules, seed, 80):
        settled, moves = autoplay(position, move)
        for automatic in moves:
            assert automatic.target == HOME
            position = play(position, automatic)
        assert position == settled


@settings(max_examples=2)
@given(seed=DEALS)
def test_a_move_plays_if_it_is_listed_and_is_otherwise_refused_with_a_reason(rules, seed):
    targets = [HOME, WASTE, *(pile for pile in rules.piles if pile.kind is not Kind.FOUNDATION)]
    for position, _, _ in list(random_walk(rules, seed, 60))[::29]:
        played, reasons = set(), set()
        for move in map(Move._make, product(rules.piles, targets, range(5))):
            try:
                play(position, move).validate()
                played.add(move)
            except IllegalMove as refusal:
                reasons.add(str(refusal))
        listed = {move for move in legal_moves(position) if move.size < 5}
        # A pair may be named in either order.
        pairs = {Move(b, a, 2) for a, b, size in listed if size == 2 and rules.layout.pairs_go_to}
        assert played == listed | pairs
        assert all(reason[0].isupper() and reason.endswith(".") for reason in reasons)
