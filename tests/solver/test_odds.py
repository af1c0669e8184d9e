"""Choices and chances judged without peeking."""

import random
from dataclasses import replace
from functools import cache, reduce
from itertools import accumulate, islice

import pytest

from games.engine import HOME, TURN, IllegalMove, InvalidPosition, deal, legal_moves, play, rules_for
from games.engine.catalogue import GAMES
from games.engine.moves import shape
from games.engine.piles import STOCK
from games.formats import write_moves
from games.formats.notation import walk
from games.solver import solve
from games.solver.fair import sampled
from games.solver.odds import chance_after, choices, has_odds, self_play
from tests.positions import EVERY_RULES, arranged, rules_id

HIDING = [rules for rules in EVERY_RULES if rules.hides_cards]
WITH_ODDS = [rules for rules in EVERY_RULES if has_odds(rules)]
DRAW_3 = rules_for("klondike", draw=3)


def reshuffled(position, stock_seen, seed):
    """The same to its player, with the other cards in another order."""
    hidden = 0 if stock_seen else position.rules.hidden_in(position, STOCK)
    showing, columns = (
        len(position.stock) - hidden,
        list(zip(position.columns, position.face_down, strict=True)),
    )
    unseen = [*(card for cards, down in columns for card in cards[:down]), *position.stock[showing:]]
    random.Random(seed).shuffle(unseen)
    rest = iter(unseen)
    return position._replace(
        columns=tuple((*islice(rest, down), *cards[down:]) for cards, down in columns),
        stock=(*position.stock[:showing], *rest),
    )


@cache
def moments(rules):
    """Some positions from a game of first choices, each with whether the stock had been seen."""
    start = deal(rules, 2)
    moves = [move for _, choice, _ in islice(self_play(start), 24) for move in choice.moves]
    path = list(accumulate(moves, play, initial=start))
    seen = accumulate((not position.stock for position in path), max)
    return list(zip(path, seen, strict=True))[: -1 : len(path) // 5 + 1]


def answers(position, stock_seen):
    sampled._wins.cache_clear()
    blame = [chance_after(position, [move], stock_seen=stock_seen) for move in legal_moves(position)[-3:]]
    return choices(position, stock_seen=stock_seen), blame


@pytest.mark.parametrize("rules", HIDING, ids=rules_id)
def test_unseen_cards_change_no_choice_chance_or_blame(rules):
    differing = 0
    for position, seen in moments(rules):
        other = reshuffled(position, seen, 1)
        differing += other != position
        assert answers(other, seen) == answers(position, seen)
    assert differing >= 2


@pytest.mark.parametrize("rules", HIDING, ids=rules_id)
def test_every_choice_is_legal_however_the_unseen_cards_lie(rules):
    for position, seen in moments(rules):
        for choice in choices(position, stock_seen=seen):
            assert reduce(play, choice.moves, reshuffled(position, seen, 2)) != position


@pytest.mark.parametrize("rules", WITH_ODDS, ids=rules_id)
def test_choices_come_best_first_and_agree_with_the_chance_after_them(rules):
    for position, seen in moments(rules):
        found = [choice for choice in choices(position, stock_seen=seen) if choice.chance is not None]
        chances = [choice.chance for choice in found]
        assert chances == sorted(chances, reverse=True)
        assert all(0 <= chance <= 1 for chance in chances)
        assert chances == [chance_after(position, choice.moves, stock_seen=seen) for choice in found]


def test_a_seen_stock_is_used():
    position = deal(DRAW_3, 5)
    other = position._replace(stock=position.stock[::-1])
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
    bad = [move for move, _ in walk("sw sw sw sw sw sw w7", position)]
    assert chance_after(position, bad[:-1], stock_seen=True) == best
    assert chance_after(position, bad, stock_seen=True) < best - 0.1


def test_moves_after_a_card_shows_do_not_count():
    position = deal(rules_for("tripeaks"), 3)
    after = play(position, TURN)
    chances = {chance_after(position, [TURN, move], stock_seen=False) for move in legal_moves(after)}
    assert len(legal_moves(after)) > 1
    assert chances == {chance_after(position, [TURN], stock_seen=False)}


@pytest.mark.parametrize("rules", GAMES.values(), ids=rules_id)
def test_no_choice_ends_in_a_position_to_avoid(rules):
    position = deal(rules, 3)
    first = choices(position, stock_seen=False)[0]
    avoid = {shape(reduce(play, first.moves, position))}
    for choice in choices(position, stock_seen=False, avoid=avoid):
        assert shape(reduce(play, choice.moves, position)) not in avoid


@pytest.mark.parametrize("rules", EVERY_RULES, ids=rules_id)
def test_following_the_first_choice_ends(rules):
    steps = list(islice(self_play(deal(rules, 1)), 400))
    assert len(steps) < 400
    assert len({shape(after) for *_, after in steps}) == len(steps)


@pytest.mark.parametrize("game", ["freecell", "klondike", "pyramid"])
def test_self_play_makes_the_first_choice(game):
    position, visited = deal(rules_for(game), 4), set()
    for view, choice, after in islice(self_play(position), 8):
        visited.add(shape(position))
        assert choices(position, stock_seen=view.knows_stock, avoid=visited)[0].moves == choice.moves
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
    position = deal(rules, 1)
    assert (chance_after(position, [TURN], stock_seen=False) is not None) == has_odds(rules)
    assert {choice.chance is not None for choice in choices(position, stock_seen=False)} == {has_odds(rules)}


def test_bad_positions_and_moves_are_refused():
    position = deal(DRAW_3, 1)
    with pytest.raises(InvalidPosition):
        choices(position._replace(stock=position.stock * 3), stock_seen=False)
    with pytest.raises(IllegalMove):
        chance_after(position, [TURN, TURN._replace(target=HOME)], stock_seen=False)


def test_rules_that_no_search_plays_have_no_choices():
    position = deal(replace(DRAW_3, kings_only=False), 1)
    assert choices(position, stock_seen=False) == []
    assert chance_after(position, [TURN], stock_seen=False) is None


@pytest.mark.parametrize(
    ("game", "deals", "least"), [("tripeaks", 10, 4), ("pyramid", 6, 2), ("spider", 6, 4)]
)
def test_self_play_wins(game, deals, least):
    games = [list(self_play(deal(rules_for(game), number))) for number in range(1, deals + 1)]
    assert sum(steps[-1][2].is_won for steps in games) >= least


@pytest.mark.slow
@pytest.mark.parametrize("rules", WITH_ODDS, ids=rules_id)
def test_the_stated_chances_are_near_the_share_won(rules):
    errors = []
    for number in range(1, 61):
        steps = list(self_play(deal(rules, number)))
        won = bool(steps) and steps[-1][2].is_won
        stated = [choice.chance for view, choice, _ in steps if view.unseen and choice.chance is not None]
        errors += [chance - won for chance in stated]
    assert abs(sum(errors) / len(errors)) < 0.12
