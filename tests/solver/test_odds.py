"""Choices and chances judged without peeking."""

import random
from functools import cache, reduce
from itertools import accumulate, islice

import numpy as np
import pytest

from games.engine import HOME, TURN, IllegalMove, InvalidPosition, Kind, deal, legal_moves, play, rules_for
from games.engine.catalogue import GAMES
from games.engine.moves import apply, landing, shape
from games.engine.piles import STOCK
from games.engine.position import Draft
from games.formats import read_board, write_moves
from games.formats.notation import walk
from games.solver import solve
from games.solver.fair import known, sampled, scores
from games.solver.fair.calibration import curve_for
from games.solver.odds import chance_after, choices, has_odds, has_unseen, other_way, self_play
from tests.benchmarks.solver_odds import forecasts, is_calibrated, stated
from tests.positions import arranged, rules_id

DRAW_3 = rules_for("klondike", draw=3)
HIDING = [*(rules for rules in GAMES.values() if rules.hides_cards), DRAW_3, rules_for("klondike", passes=3)]
WITH_ODDS = [rules for rules in HIDING if has_odds(rules)]


def reshuffled(position, stock_seen, seed):
    """The same to its player, with the other cards, and the shuffles to come, in another order."""
    rules, chance, draft = position.rules, random.Random(seed), Draft(position)
    hidden = {pile: position.hidden(pile) for pile in rules.index if pile.kind is not Kind.FOUNDATION}
    if stock_seen:
        hidden.pop(STOCK, 0)
    unseen = [card for pile, down in hidden.items() for card in position.cards(pile)[:down]]
    rest = iter(chance.sample(unseen, len(unseen)))
    for pile, down in hidden.items():
        draft[pile] = (*islice(rest, down), *draft[pile][down:])
    draft.orders = tuple(tuple(chance.sample(order, len(order))) for order in position.orders)
    return draft.done()


def with_stock(position, cards):
    draft = Draft(position)
    draft[STOCK] = cards
    return draft.done()


@cache
def moments(rules):
    """Some positions from a game of first choices, each with whether the stock had been seen."""
    start = deal(rules, 2)
    moves = [move for _, chosen, _ in islice(self_play(start), 6) for move in chosen]
    path = list(accumulate(moves, play, initial=start))
    seen = accumulate((not position.stock for position in path), max)
    every = list(zip(path, seen, strict=True))[: -1 : len(path) // 3 + 1]
    return [(position, seen) for position, seen in every if has_unseen(position, stock_seen=seen)]


def answers(position, stock_seen):
    for kept in (sampled.ranked, scores.batches_of, scores._own_batch, known._solved):
        kept.cache_clear()
    blame = [chance_after(position, [move], stock_seen=stock_seen) for move in legal_moves(position)[-1:]]
    return choices(position, stock_seen=stock_seen), blame


@pytest.mark.parametrize("rules", HIDING, ids=rules_id)
def test_unseen_cards_change_no_choice_chance_or_blame(rules):
    differing = 0
    for position, seen in moments(rules):
        other = reshuffled(position, seen, 1)
        differing += other != position
        found = answers(position, seen)
        assert answers(other, seen) == found
        for choice in found[0]:
            assert reduce(play, choice.moves, other) != other
    assert differing


@pytest.mark.parametrize("rules", WITH_ODDS, ids=rules_id)
def test_choices_come_best_first_and_agree_with_the_chance_after_them(rules):
    position, seen = moments(rules)[-1]
    found = choices(position, stock_seen=seen)
    chances = [choice.chance for choice in found]
    assert chances == sorted(chances, reverse=True)
    assert all(0 <= chance <= 1 for chance in chances)
    assert chances == [chance_after(position, choice.moves, stock_seen=seen) for choice in found]


def test_spaces_are_filled_so_that_a_row_can_be_dealt():
    board = "Foundations:" + " S-K" * 6 + "\nTalon: AS 3S KS 2S JS 4S AS QS 2S TS\n"
    board += ": KS QS JS TS 9S 8S 7S 6S 5S 4S 3S\n: 9S 8S 7S 6S 5S\n" + ":\n" * 8
    position = read_board(board, rules_for("spider"))
    assert not reduce(play, choices(position)[0].moves, position).stock


def test_the_other_way_is_one_that_the_game_did_not_take():
    game = [deal(DRAW_3, 12)]
    for _, moves, _ in self_play(game[0]):
        game += list(accumulate(moves, play, initial=game[-1]))[1:]
    place, choice = other_way(game, stock_seen=True)
    assert not game[-1].is_won
    assert reduce(play, choice.moves, game[place]) not in game


def test_a_seen_stock_is_used():
    position = deal(DRAW_3, 5)
    other = with_stock(position, position.stock)
    assert choices(position, stock_seen=True) != choices(other, stock_seen=True)


def test_safe_moves_come_first_and_then_a_free_look():
    position = deal(DRAW_3, 5)
    safe, look, *_ = choices(position, stock_seen=False)
    assert (write_moves(safe.moves, position), look.moves) == ("1h", (TURN,) * 8)
    assert chance_after(position, [TURN], stock_seen=False) == safe.chance


def test_no_look_is_advised_where_passes_are_counted():
    found = choices(deal(rules_for("klondike", passes=3), 5), stock_seen=False)
    assert {len(choice.moves) for choice in found} == {1}


def test_turning_a_seen_stock_is_not_blamed_but_a_bad_play_is():
    position = deal(DRAW_3, 5)
    best = choices(position, stock_seen=True)[0].chance
    bad = [step.move for step in walk("sw sw sw sw sw sw w7", position)]
    assert chance_after(position, bad[:-1], stock_seen=True) == pytest.approx(best, abs=0.03)
    assert chance_after(position, bad, stock_seen=True) < best - 0.1


def test_moves_after_a_card_shows_do_not_count():
    position = deal(rules_for("tripeaks"), 3)
    after = play(position, TURN)
    chances = {chance_after(position, [TURN, move], stock_seen=False) for move in legal_moves(after)}
    assert len(legal_moves(after)) > 1
    assert chances == {chance_after(position, [TURN], stock_seen=False)}


@pytest.mark.parametrize("rules", HIDING, ids=rules_id)
def test_no_choice_ends_in_a_position_to_avoid(rules):
    position = deal(rules, 2)
    first = choices(position, stock_seen=False)[0]
    avoid = {shape(reduce(play, first.moves, position))}
    for choice in choices(position, stock_seen=False, avoid=avoid):
        assert shape(reduce(play, choice.moves, position)) not in avoid


@pytest.mark.slow
@pytest.mark.parametrize("rules", GAMES.values(), ids=rules_id)
def test_following_the_first_choice_ends_and_no_choice_brings_back_the_card_it_sent_home(rules):
    steps = list(islice(self_play(deal(rules, 1)), 400))
    assert len(steps) < 400
    assert len({shape(after) for *_, after in steps}) == len(steps)
    for view, moves, _ in steps:
        path = accumulate(moves, apply, initial=view.position)
        for before, move, following in zip(path, moves, moves[1:], strict=False):
            assert not (move.goes_home and following.source == landing(before, move))


@pytest.mark.parametrize("game", ["freecell", "klondike", "pyramid"])
def test_self_play_makes_the_first_choice(game):
    position, visited = deal(rules_for(game), 4), set()
    for view, moves, after in islice(self_play(position), 8):
        visited.add(shape(position))
        assert choices(position, stock_seen=view.knows_stock, avoid=visited)[0].moves == moves
        position = after


def test_with_every_card_known_a_chance_is_the_solvers_verdict():
    position, chances = deal(rules_for("bakers-game"), 1), set()
    for move in legal_moves(position):
        chances.add(chance := chance_after(position, [move], stock_seen=False))
        assert chance == (solve(play(position, move)).verdict == "winnable")
    assert chances == {0, 1}


def test_a_lost_position_offers_only_moves_that_gain():
    assert choices(deal(rules_for("freecell"), 11982), stock_seen=False) == []


def test_the_last_move_is_certain_and_a_won_game_has_no_choices():
    position = arranged(DRAW_3, "KS", home=(13, 13, 13, 12))
    (first, *_) = choices(position, stock_seen=True)
    assert (first.moves[0].target, first.chance) == (HOME, 1)
    assert choices(play(position, first.moves[0]), stock_seen=True) == []


@pytest.mark.parametrize("rules", HIDING, ids=rules_id)
def test_a_chance_is_given_only_where_the_game_has_odds(rules):
    position = deal(rules, 2)
    assert (chance_after(position, legal_moves(position)[:1]) is not None) == has_odds(rules)
    assert {choice.chance is not None for choice in choices(position, stock_seen=False)} == {has_odds(rules)}


def test_bad_positions_and_moves_are_refused():
    position = deal(DRAW_3, 1)
    with pytest.raises(InvalidPosition):
        choices(with_stock(position, position.stock * 3), stock_seen=False)
    with pytest.raises(IllegalMove):
        chance_after(position, [TURN, TURN._replace(target=HOME)], stock_seen=False)


def test_rules_that_no_compiled_search_plays_have_no_choices():
    position = deal(DRAW_3.but(decks=3), 1)
    assert choices(position) == []
    assert chance_after(position, [TURN]) is None


@pytest.mark.parametrize(
    ("game", "deals", "least"), [("tripeaks", 10, 4), ("pyramid", 6, 2), ("spider", 6, 4)]
)
def test_self_play_wins(game, deals, least):
    games = [list(self_play(deal(rules_for(game), number))) for number in range(1, deals + 1)]
    assert sum(steps[-1][2].is_won for steps in games) >= least


def test_only_true_forecasts_that_tell_something_are_calibrated():
    chance = np.random.default_rng(1)
    truth = chance.random(2000)
    won = (chance.random(2000) < truth).astype(float)
    assert is_calibrated(truth, won)
    for false in (np.full(2000, won.mean()), 1 - truth, truth**2, 0.4 + truth / 5):
        assert not is_calibrated(false, won)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [DRAW_3, GAMES["tripeaks"], GAMES["pyramid"]], ids=rules_id)
def test_the_stated_chances_are_near_the_share_won(rules):
    rows = np.array([row for number in range(1, 81) for row in forecasts(rules, number)[0]])
    # Chance alone leaves a gap of some points in so few games.
    assert is_calibrated(stated(rows, curve_for(rules)), rows[:, 1], most_gap=0.12)
