import pytest

from games.engine import HOME, TURN, IllegalMove, Move, deal, legal_moves, play, refusals, rules_for
from games.engine.piles import CELLS, COLUMNS, FOUNDATIONS, STOCK, WASTE
from games.formats import read_move
from games.formats.notation import walk
from tests.engine.test_families import REFUSALS as FAMILY_REFUSALS
from tests.positions import arranged, cards

FREECELL, KLONDIKE, THIEVES = map(rules_for, ("freecell", "klondike", "forty-thieves"))
OPEN = arranged(FREECELL, "9S 5H 4S", "6H", "5S", cells="KD", home=(1, 0, 0, 1))
HIDDEN = arranged(KLONDIKE, "9H | 8S", "3H", stock="2C", waste="7D", home=(2, 0, 0, 0))


def after(text, position):
    return walk(text, position)[-1][1]


REFUSALS = [
    (OPEN, "1e", refusals.NoSuchPile, "This game of FreeCell has no cell e."),
    (OPEN, "91", refusals.NoSuchPile, "This game of FreeCell has no column 9."),
    (OPEN, "s", refusals.NoSuchPile, "This game of FreeCell has no stock."),
    (OPEN, "41", refusals.TooFewCards, "Column 4 is empty."),
    (OPEN, "b1", refusals.TooFewCards, "Cell b is empty."),
    (HIDDEN, "13v2", refusals.TooFewCards, "Column 1 shows only 1 card."),
    (HIDDEN, "hs1", refusals.TooFewCards, "The spades foundation is empty."),
    (OPEN, "11", refusals.GoesNowhere, "That card is already there."),
    (HIDDEN, "hch", refusals.GoesNowhere, "That card is already there."),
    *[
        (
            HIDDEN,
            move,
            refusals.StockAndWasteOnly,
            "Stock cards go only to the waste, and no other card goes to the stock or the waste.",
        )
        for move in ("s2", "1w")
    ],
    (arranged(THIEVES, waste="2C"), "s", refusals.StockSpent, "No passes are left."),
    (arranged(KLONDIKE), "s", refusals.StockSpent, "The stock and the waste are empty."),
    (OPEN, "hc4", refusals.StaysHome, "In FreeCell a card cannot come back from a foundation."),
    (OPEN, "1bv2", refusals.OneAtATime, "Only one card at a time can move, except between columns."),
    (
        OPEN,
        "14v3",
        refusals.NotARun,
        "The 9 of spades is buried: the cards on it do not run down in alternating colours.",
    ),
    (OPEN, "1a", refusals.CellTaken, "Cell a already holds the king of diamonds."),
    (OPEN, "1h", refusals.NotNextAtHome, "The 4 of spades cannot go home yet: the 2 of spades is next."),
    (
        arranged(THIEVES, "5C", home=(7, 0, 0, 0, 2, 0, 0, 0)),
        "1h",
        refusals.NotNextAtHome,
        "The 5 of clubs cannot go home yet: the 3 of clubs is next.",
    ),
    (HIDDEN, "13", refusals.KingsOnly, "Only a king can go to an empty column."),
    (
        OPEN,
        "13",
        refusals.DoesNotBuild,
        "The 4 of spades cannot go on the 5 of spades: columns build down in alternating colours.",
    ),
    (
        arranged(THIEVES, "5S", "6H"),
        "12",
        refusals.DoesNotBuild,
        "The 5 of spades cannot go on the 6 of hearts: columns build down by suit.",
    ),
    (
        arranged(THIEVES, "5S 4S", *["6S"] * 9),
        "12",
        refusals.RunTooLong,
        "Only 1 card can move now: 0 empty columns.",
    ),
]


@pytest.mark.parametrize(("position", "text", "kind", "message"), REFUSALS)
def test_a_refusal_has_a_type_and_a_reason(position, text, kind, message):
    with pytest.raises(kind) as refusal:
        play(position, read_move(text, position))
    assert str(refusal.value) == message


def test_every_type_of_refusal_is_tried():
    assert {kind for _, _, kind, _ in REFUSALS} | {kind for _, _, kind, _ in FAMILY_REFUSALS} == set(
        IllegalMove.__subclasses__()
    )


def test_a_card_sent_to_any_foundation_goes_to_its_own():
    position = arranged(FREECELL, "AH")
    assert play(position, Move(COLUMNS[0], FOUNDATIONS[0])).foundations == (0, 0, 1, 0)


def test_the_ace_of_clubs_fills_a_cell():
    position = after("1a", arranged(FREECELL, "AC", "2D"))
    assert position.free_cells == 3
    assert Move(COLUMNS[1], CELLS[0]) not in legal_moves(position)


def test_twins_go_to_separate_foundations():
    assert after("1h 2h 3h", arranged(THIEVES, "AD", "AD", "2D")).foundations[1::4] == (2, 1)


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
    assert (position.face_down[0], position.foundations[0]) == (0, 2)


def test_a_game_is_won_with_its_last_card():
    position = arranged(FREECELL, "KS", home=(13, 13, 13, 12))
    assert (position.is_won, after("1h", position).is_won) == (False, True)
