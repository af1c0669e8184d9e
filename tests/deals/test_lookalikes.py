from dataclasses import replace
from itertools import permutations

import pytest

from games.deals.lookalikes import Board
from games.engine import Card, Kind, deal, lay_out, legal_moves, play, rules_for, shuffled
from games.engine.catalogue import GAMES
from tests.deals.disguises import disguised

every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


def after_moves(position, count):
    for _ in range(count):
        moves = [move for move in legal_moves(position) if move.target.kind is not Kind.FOUNDATION]
        position = play(position, moves[0]) if moves else position
    return position


@every_game
def test_a_deal_is_known_after_moves_under_every_renaming_of_suits_and_another_order(rules):
    opening = deal(rules, 617)
    played = after_moves(opening, 4)
    assert all(Board(disguised(played, suits)).comes_from(opening) for suits in permutations(range(4)))


@every_game
def test_other_deals_are_not_taken_for_it(rules):
    board = Board(deal(rules, 617))
    assert not any(board.comes_from(deal(rules, number)) for number in range(1, 25))


def test_a_game_where_suits_mean_nothing_is_known_whatever_they_are():
    rules = rules_for("tripeaks")
    cards = [Card.of(card.rank, (card.suit + card.rank) % 4) for card in shuffled(5)]
    assert Board(lay_out(rules, cards)).comes_from(deal(rules, 5))


def test_a_position_is_near_another_for_two_moves_only():
    opening = deal(rules_for("freecell"), 617)
    near = [Board(disguised(after_moves(opening, count))).is_near(opening) for count in (0, 1, 2)]
    assert near == [True] * 3
    far = replace(opening, piles=tuple(cards[::-1] for cards in opening.piles))
    assert not Board(far).is_near(opening)
