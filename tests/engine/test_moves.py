import pickle

import pytest

from games.engine import HOME, TURN, IllegalMove, Kind, Move, Pile, deal, legal_moves, play, rules_for
from games.engine.piles import STOCK, WASTE
from games.formats import read_move
from games.formats.notation import walk
from tests.positions import arranged, at_home, cards, patterned

FREECELL, KLONDIKE, THIEVES = map(rules_for, ("freecell", "klondike", "forty-thieves"))
SPIDER = rules_for("spider", suits=4)
COLUMNS = FREECELL.piles_of[Kind.COLUMN]
OPEN = arranged(FREECELL, "9S 5H 4S", "6H", "5S", cells="KD", home=(1, 0, 0, 1))
HIDDEN = arranged(KLONDIKE, "9H | 8S", "3H", stock="2C", waste="7D", home=(2, 0, 0, 0))
APEX = patterned(rules_for("pyramid"), "7S", "6H 5D", stock="8C KD", waste="QC")
PEAKS = patterned(rules_for("tripeaks"), "7S - -", "AH 5D - - - -", stock="8C", waste="KC")
ROW = "AH 2H 3H 4H 5H 6H 7H 8H 9H TH"
BASE_NINE = arranged(rules_for("canfield"), "9S", "8H", "KD", "AC", reserve="2C 3C", base=9)
GAPS = patterned(rules_for("gaps"), "- 5C - KD - 9H")


def after(text, position):
    return walk(text, position)[-1].after


def place(slot):
    return Pile(Kind.PLACE, slot)


@pytest.mark.parametrize(
    ("position", "move", "words"),
    [
        (OPEN, "1e", "This game of FreeCell has no such pile."),
        (OPEN, "91", "This game of FreeCell has no such pile."),
        (OPEN, "s", "FreeCell has no stock."),
        (OPEN, "41", "Column 4 is empty."),
        (OPEN, "b1", "Cell b is empty."),
        (HIDDEN, "13v2", "Column 1 shows only 1 card."),
        (HIDDEN, "hs1", "The home of spades is empty."),
        (OPEN, "11", "That card is already there."),
        (HIDDEN, "hch", "That card is already there."),
        (HIDDEN, "s2", "No card is played straight from the stock."),
        (HIDDEN, "1w", "Cards come to the waste only from the stock."),
        (arranged(rules_for("klondike", passes=1), waste="2C"), "s", "The stock is empty."),
        (OPEN, "hc4", "In FreeCell a card cannot come back from home."),
        (OPEN, "1bv2", "Only one card at a time can move, except between columns."),
        (OPEN, "14v3", "The 9 of spades is buried: the cards on it are not in order."),
        (OPEN, "1a", "Cell a already holds the king of diamonds."),
        (OPEN, "1h", "The 4 of spades cannot go home yet: the 2 of spades is next."),
        (
            arranged(THIEVES, "5C", home=(7, 0, 0, 0, 2)),
            "1h",
            "The 5 of clubs cannot go home yet: the 3 of clubs is next.",
        ),
        (HIDDEN, "13", "Only a king can go to an empty column."),
        (OPEN, "13", "The 4 of spades cannot go on the 5 of spades: the colours must alternate."),
        (
            arranged(THIEVES, "5S", "6H"),
            "12",
            "The 5 of spades cannot go on the 6 of hearts: they must be of one suit.",
        ),
        (
            arranged(SPIDER, "5S", "7S"),
            "12",
            "The 5 of spades cannot go on the 7 of spades: it must be one rank lower.",
        ),
        (
            arranged(SPIDER, ROW, stock=ROW),
            "s",
            "A row cannot be dealt while column 2 is empty. Move a card there first.",
        ),
        (
            arranged(SPIDER, "AS"),
            "1h",
            "Cards go home only as a run from king to ace in one suit, and it goes by itself.",
        ),
        (
            arranged(SPIDER, "6H 5S", "7S"),
            "12v2",
            "The 6 of hearts is buried: the cards on it are not in order in one suit.",
        ),
        (APEX, "7S+6H", "The 7 of spades is covered. Clear the cards that lie on it first."),
        (APEX, "6H+5D", "The 6 of hearts and the 5 of diamonds add up to 11, not 13."),
        (APEX, "6H", "The 6 of hearts leaves only in a pair."),
        (APEX, Move(HOME, WASTE), "A card that has been removed does not come back."),
        (APEX, "KD", "The king of diamonds is not face up on the table."),
        (PEAKS, "7S", "The 7 of spades is not face up on the table."),
        (PEAKS, Move(place(0), WASTE), "That card is covered. Clear the cards that lie on it first."),
        (PEAKS, "5D", "The 5 of diamonds is not one rank above or below the king of clubs."),
        (PEAKS, Move(WASTE, place(3)), "A card that is on the waste stays there."),
        (BASE_NINE, "21", "Nothing goes on the 9 of spades: it is of the base rank."),
        (BASE_NINE, "4h", "The ace of clubs cannot go home yet: the 9 of clubs is next."),
        (BASE_NINE, "1r", "No card goes into the reserve."),
        (arranged(rules_for("cruel"), "5S"), "1-2", "An empty column stays empty."),
        (arranged(rules_for("cruel"), "5S"), "s", "A redeal would change nothing."),
        (
            arranged(rules_for("aces-up"), "5S", "4S"),
            "1h",
            "The 5 of spades cannot be removed: no column shows a higher card of its suit on top.",
        ),
        (after("s", deal(rules_for("calculation"), 1)), "s", "Play the card on the waste first."),
        (
            after("s", deal(rules_for("calculation"), 1)),
            "wh",
            "No pile at home takes the jack of diamonds now.",
        ),
        (
            patterned(rules_for("monte-carlo"), "5S 2C 5H"),
            "5S+5H",
            "The 5 of spades and the 5 of hearts do not touch.",
        ),
        (GAPS, Move(place(5), place(2)), "That gap takes only the 6 of clubs."),
        (GAPS, Move(place(5), place(0)), "A gap at the left end takes any 2."),
        (GAPS, Move(place(5), place(4)), "Nothing follows a king or another gap."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_gives_its_reason_and_survives_a_change_of_process(position, move, words):
    with pytest.raises(IllegalMove) as refusal:
        play(position, read_move(move, position) if isinstance(move, str) else move)
    assert str(pickle.loads(pickle.dumps(refusal.value))) == words


def test_a_card_sent_to_any_foundation_goes_to_its_own():
    assert at_home(play(arranged(FREECELL, "AH"), Move(COLUMNS[0], Pile(Kind.FOUNDATION)))) == (0, 0, 1, 0)


def test_the_ace_of_clubs_fills_a_cell():
    assert "2a" not in map(str, legal_moves(after("1a", arranged(FREECELL, "AC", "2D"))))


def test_twins_go_to_separate_foundations():
    assert at_home(after("1h 2h 3h", arranged(THIEVES, "AD", "AD", "2D")))[1::4] == (2, 1)


def test_an_uncovered_card_turns_up():
    position = arranged(KLONDIKE, "2C 3C | 9H 8S", "TS", "9D")
    assert after("13", position).face_down[0] == 2
    assert after("12", position).face_down[0] == 1


def test_a_face_down_card_is_no_part_of_a_run():
    assert legal_moves(arranged(KLONDIKE, "9H | 8S", "TS")) == []


def test_kings_only_lets_a_run_from_a_king_into_a_space():
    position = arranged(rules_for("bakers-game", kings_only=True), "2C KS QS", "5D")
    assert [move for move in legal_moves(position) if move.target == COLUMNS[2]] == [Move(*COLUMNS[:3:2], 2)]


@pytest.mark.parametrize(("left", "shown"), [("2C 3C 4C 5C", "2C 3C 4C"), ("2C 3C", "2C 3C"), ("2C", "2C")])
def test_draw_three_turns_up_to_three_cards(left, shown):
    assert play(arranged(rules_for("klondike", draw=3), stock=left), TURN).waste == cards(shown)


def test_playing_the_last_fanned_card_shows_the_one_beneath():
    position = after("s s wh", arranged(rules_for("klondike", draw=3), stock="9C 9D 2H AH"))
    assert Move(WASTE, HOME) in legal_moves(position)


@pytest.mark.parametrize(("draw", "turns"), [(1, 25), (3, 9)])
def test_turning_the_waste_over_restores_the_stock_exactly(draw, turns):
    start = deal(rules_for("klondike", draw=draw), 1)
    assert after("s " * turns, start) == start


@pytest.mark.parametrize(
    ("rules", "turns"),
    [(THIEVES, 64), (rules_for("klondike", passes=1), 24), (rules_for("klondike", draw=3, passes=3), 26)],
)
def test_the_passes_run_out(rules, turns):
    position = after("s " * turns, deal(rules, 1))
    assert not position.cards(STOCK)
    assert TURN not in legal_moves(position)


def test_in_klondike_a_card_can_go_home_and_come_straight_back():
    position = after("1h hc2", arranged(KLONDIKE, "9D | 3C", "4H", home=(2, 0, 0, 0)))
    assert position.columns[:2] == (cards("9D"), cards("4H 3C"))
    assert (position.face_down[0], at_home(position)[0]) == (0, 2)


def test_a_game_is_won_with_its_last_card():
    position = arranged(FREECELL, "KS", home=(13, 13, 13, 12))
    assert (position.is_won, after("1h", position).is_won) == (False, True)
