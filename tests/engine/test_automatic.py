import random
from functools import cache, reduce

import pytest

from games.engine import HOME, TURN, Card, autoplay, deal, legal_moves, play, rules_for
from games.engine.automatic import finishing_moves, playable_home
from games.formats import read_move
from tests.positions import arranged, at_home, cards, patterned

FREECELL, KLONDIKE, THIEVES = map(rules_for, ("freecell", "klondike", "forty-thieves"))


def sent_home(position):
    return len(autoplay(position, TURN)[1])


def with_autoplay(position, text):
    move = read_move(text, position)
    return autoplay(play(position, move), move)[0]


# The foundations are in the order clubs, diamonds, hearts, spades.
@pytest.mark.parametrize(
    ("game", "card", "home", "goes"),
    [
        ("freecell", "2H", (0, 0, 1, 0), True),
        ("freecell", "3H", (2, 0, 2, 2), True),
        ("freecell", "3H", (2, 2, 2, 1), False),
        ("freecell", "7S", (6, 5, 6, 6), False),
        ("bakers-game", "9H", (0, 0, 8, 0), True),
        ("eight-off", "9H", (0, 0, 8, 0), True),
        ("eight-off", "9H", (0, 0, 7, 0), False),
        ("forty-thieves", "AH", (0,) * 8, True),
        ("forty-thieves", "2H", (0, 0, 1, 0, 0, 0, 0, 0), False),
        ("forty-thieves", "5H", (0, 0, 4, 0, 0, 0, 3, 0), False),
        ("forty-thieves", "5H", (0, 0, 9, 0, 0, 0, 4, 0), True),
        ("klondike", "2H", (0, 0, 1, 0), True),
        ("klondike", "5H", (4, 3, 4, 4), True),
        ("klondike", "5H", (4, 2, 4, 4), False),
        ("klondike", "5H", (4, 4, 4, 3), False),
    ],
)
def test_which_cards_are_safe(game, card, home, goes):
    assert sent_home(arranged(rules_for(game), card, home=home)) == goes


def test_no_card_goes_by_itself_before_a_redeal():
    assert [sent_home(arranged(rules_for(key), "AH")) for key in ("cruel", "la-belle-lucie")] == [0, 0]


def test_one_card_home_frees_the_next_wherever_it_lies():
    position, _ = autoplay(arranged(FREECELL, "3H 2S AS", "2H AC", "2C", cells="AH"), TURN)
    assert at_home(position) == (2, 0, 3, 2)


@pytest.mark.parametrize(("draw", "goes"), [(1, True), (3, False)])
def test_the_waste_plays_itself_only_in_draw_one(draw, goes):
    assert sent_home(arranged(rules_for("klondike", draw=draw), waste="AH")) == goes


def test_a_card_taken_back_stays_down_for_the_next_move():
    position = with_autoplay(arranged(KLONDIKE, "3S", "9C", "TD", home=(0, 0, 2, 0)), "hh1")
    assert position.columns[0] == cards("3S 2H")
    assert with_autoplay(position, "23").columns[0] == cards("3S")


@pytest.mark.parametrize(
    ("number", "line"),
    [
        (
            1941,
            "1a 15 3b 3c 3d 38 4h 5h 87 78 73 7h 76 78 27 52 58 51 56 1h 6h 7h 8h bh 3b d3 43 4d 4h 7h 84 b7 "
            "87 8h 24 68 2b 23 26 2h 73 62v2 67 bh 1b d7 81v2 8h 8d 68",
        ),
        (
            98714,
            "1a 1b 3c 3d 18 32 12 c8 1c 41 c4 3c 63 c4 18 6c 65 26 d1 81 31 3d c3 83 62 6c 68 61 d6 16 7d 73 "
            "75 76 c7 27 13 18 4c 51 41 c1 45 4c 7h 7h 6h 6h 43 24 27 2h 21 c1 42 54v2 7c 36 3h 1h 8h 57 2h "
            "d1 47 63 84v3 5d 56 1h 3h ch 36 8c 46 4h 17 1h 81 82",
        ),
    ],
    ids=["1941", "98714"],
)
def test_deals_that_need_a_card_kept_back_are_won_with_autoplay_on(number, line):
    position, built_on_a_card_that_fits = deal(FREECELL, number), False
    for text in line.split():
        target = read_move(text, position).target
        built_on_a_card_that_fits |= target in dict(playable_home(position))
        position = with_autoplay(position, text)
    assert position.is_won
    assert built_on_a_card_that_fits


def test_finish_needs_no_tidy_columns():
    position = arranged(FREECELL, "KS KH QS JS", "KD QH", cells="KC", home=(12, 12, 11, 10))
    assert reduce(play, finishing_moves(position), position).is_won


def test_finish_turns_up_hidden_cards_and_empties_the_waste():
    position = arranged(KLONDIKE, "KS | QH", waste="KH QS", home=(13, 13, 11, 11))
    assert len(finishing_moves(position)) == 4


@pytest.mark.parametrize(
    "position",
    [
        arranged(FREECELL, "QS KS", home=(13, 13, 13, 11)),
        arranged(KLONDIKE, stock="KS", home=(13, 13, 13, 12)),
        arranged(KLONDIKE, waste="QS KS", home=(13, 13, 13, 11)),
    ],
    ids=["buried", "in the stock", "in the waste"],
)
def test_no_finish_while_another_move_is_needed(position):
    assert finishing_moves(position) is None


def test_finish_joins_runs_where_that_alone_wins():
    rules, high, low = rules_for("spider"), "KS QS JS TS 9S 8S", "7S 6S 5S 4S 3S 2S AS"
    position = arranged(rules, high, f"{low} {high}", low, home=(0, 0, 0, 78))
    assert reduce(play, finishing_moves(position), position).is_won
    assert finishing_moves(arranged(rules, f"{high} | {low[3:]}", "7S", home=(0, 0, 0, 91))) is None


def test_finish_makes_no_choice_for_the_player():
    golf = rules_for("golf")
    assert len(finishing_moves(arranged(golf, "7C 6C", waste="5D"))) == 2
    assert finishing_moves(arranged(golf, "5C 6C", "4C", waste="5D")) is None
    assert len(finishing_moves(patterned(rules_for("pyramid"), "KS", "6H 7D"))) == 2


@cache
def wins_by_sending_home(position):
    moves = (move for move in legal_moves(position) if move.target == HOME)
    return position.is_won or any(wins_by_sending_home(play(position, move)) for move in moves)


def test_finish_chooses_rightly_between_twins():
    chance, outcomes = random.Random(1), set()
    for _ in range(300):
        home = (13, 13, 10, 9, 13, 13, chance.randint(10, 12), chance.randint(8, 11))
        left = [Card.of(rank, slot % 4) for slot, top in enumerate(home) for rank in range(top + 1, 14)]
        left.sort(key=lambda card: chance.uniform(0, 2.5) - card.rank)
        columns = [" ".join(card.code for card in left[start::3]) for start in range(3)]
        position = arranged(THIEVES, *columns, home=home)
        moves = finishing_moves(position)
        assert (moves is not None) == wins_by_sending_home(position)
        assert moves is None or reduce(play, moves, position).is_won
        outcomes.add(moves is None)
    assert outcomes == {True, False}
