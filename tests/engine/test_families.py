"""Spider, Pyramid and TriPeaks."""

import pickle

import pytest

from games.engine import (
    HOME,
    TURN,
    IllegalMove,
    InvalidPosition,
    Move,
    deal,
    legal_moves,
    play,
    refusals,
    rules_for,
    shuffled,
)
from games.engine.advice import is_stuck
from games.engine.families import patterns, pyramid, spider, tripeaks
from games.engine.piles import PLACES, WASTE
from games.engine.scoring import SPIDER as SCORING
from games.formats import read_move, write_moves
from games.formats.notation import walk
from tests.positions import arranged, cards, patterned

SPIDER, PYRAMID, TRIPEAKS = rules_for("spider", suits=4), rules_for("pyramid"), rules_for("tripeaks")
KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
ROW = "AH 2H 3H 4H 5H 6H 7H 8H 9H TH"
APEX = patterned(PYRAMID, "7S", "6H 5D", stock="8C KD", waste="QC")
PEAKS = patterned(TRIPEAKS, "7S - -", "AH 5D - - - -", stock="8C", waste="KC")


def after(text, position):
    return walk(text, position)[-1][1]


@pytest.mark.parametrize(("suits", "letters"), [(1, "SSSS"), (2, "SHHS"), (4, "CDHS")])
def test_spider_deals_the_numbered_sequence_in_its_suits(suits, letters):
    position = deal(rules_for("spider", suits=suits), 1)
    expected = [card.code[0] + letters[card.suit] for card in shuffled(1, 2)]
    assert [column[0].code for column in position.columns] == expected[:10]
    assert [card.code for card in position.stock] == expected[54:]
    assert position.face_down == (5, 5, 5, 5, 4, 4, 4, 4, 4, 4)


def test_a_finished_run_leaves_with_the_move_that_made_it_and_scores():
    start = arranged(SPIDER, f"3D | {KING_TO_TWO}", "4D | AS")
    end = after("21", start)
    assert (end.columns[:2], end.face_down[:2], end.foundations) == (
        (cards("3D"), cards("4D")),
        (0, 0),
        (0, 0, 0, 13),
    )
    assert SCORING.opening(start) + SCORING.earned(start, [read_move("21", start)]) == 599


def test_a_dealt_row_can_finish_a_run():
    start = arranged(SPIDER, KING_TO_TWO, *["5D"] * 9, stock="AS " + ROW[3:])
    assert write_moves([TURN], start) == "s"
    assert (play(start, TURN).columns[0], play(start, TURN).foundations[3]) == ((), 13)


def test_a_row_is_dealt_onto_spaces_only_when_they_cannot_be_filled():
    assert TURN in legal_moves(arranged(SPIDER, KING_TO_TWO[:26], stock=ROW))
    assert TURN not in legal_moves(arranged(SPIDER, KING_TO_TWO[:29], stock=ROW))


def test_spider_is_stuck_when_cards_only_go_to_and_fro():
    walls = ["2C | KH"] * 8
    assert is_stuck(arranged(SPIDER, "2D | 6H 5S", "2D | 6D", *walls))
    assert not is_stuck(arranged(SPIDER, "2D | 5S", "2D | 6D", *walls))
    assert not is_stuck(arranged(SPIDER, "2D | 6H 5S", "2D | 6D", *walls, stock=ROW))


def test_the_patterns_deal_the_numbered_sequence():
    sequence, peaks = shuffled(1), deal(TRIPEAKS, 1)
    assert deal(PYRAMID, 1)[1:] == (tuple(zip(sequence[:28])), (0,) * 28, (), (), sequence[28:], (), 2)
    assert (peaks.waste, peaks.stock, peaks.face_down) == (
        sequence[28:29],
        sequence[29:],
        (1,) * 18 + (0,) * 10,
    )


def test_pyramid_pairs_with_the_stock_and_the_waste_and_is_won_by_its_last_card():
    assert sorted(write_moves([move], APEX) for move in legal_moves(APEX)) == ["5D+8C", "sw"]
    assert after("8C+5D KD", APEX).stock == ()
    assert after("7S+6H", patterned(PYRAMID, "7S", stock="2C", waste="6H")).is_won
    assert after("AS+QC", patterned(PYRAMID, "7S", stock="AS", waste="QC"))[5:7] == ((), ())


def test_pyramid_has_three_passes():
    spent = after("sw " * 10, APEX)
    assert (spent.redeals, spent.stock, spent.can_turn) == (0, (), False)


def test_tripeaks_goes_round_the_corner_and_turns_up_a_card_when_both_covers_have_gone():
    assert after("AH", PEAKS).face_down[0] == 1
    position = after("5D", after("AH", PEAKS)._replace(waste=cards("6C")))
    assert (position.face_down[0], position.waste) == (0, cards("6C 5D"))


REFUSALS = [
    (
        arranged(SPIDER, KING_TO_TWO, stock=ROW),
        "s",
        spider.EmptyColumn,
        "A row cannot be dealt while column 2 is empty.",
    ),
    (arranged(SPIDER, "AS"), "s", refusals.StockEmpty, "The stock is empty."),
    (arranged(SPIDER, "AS"), "1h", spider.LeavesByItself, "Cards leave only as a run"),
    (arranged(SPIDER, "AS", stock=ROW), "s1", spider.StockOnlyDeals, "The stock only deals"),
    (
        arranged(SPIDER, "6H 5S", "7S"),
        "12v2",
        refusals.NotARun,
        "The 6 of hearts is buried: the cards on it do not run down by suit.",
    ),
    (
        arranged(SPIDER, "5S", "7S"),
        "12",
        refusals.DoesNotBuild,
        "The 5 of spades cannot go on the 7 of spades",
    ),
    (APEX, "7S+6H", patterns.Covered, "The 7 of spades is covered."),
    (APEX, "6H+5D", pyramid.NotThirteen, "The 6 of hearts and the 5 of diamonds add up to 11, not 13."),
    (APEX, "6H", pyramid.NeedsPartner, "The 6 of hearts leaves only with a free 7."),
    (APEX, Move(HOME, WASTE), pyramid.StaysGone, "A card that has been removed"),
    (APEX, "KD", refusals.NotInView, "The king of diamonds is not face up on the table."),
    (PEAKS, "7S", refusals.NotInView, "The 7 of spades is not face up on the table."),
    (PEAKS, Move(PLACES[0], WASTE), patterns.Covered, "That card is covered."),
    (
        PEAKS,
        "5D",
        tripeaks.NotNeighbours,
        "The 5 of diamonds is not one rank above or below the king of clubs.",
    ),
    (PEAKS, Move(WASTE, PLACES[3]), tripeaks.PeaksToWasteOnly, "Cards go only to the waste"),
]


@pytest.mark.parametrize(("position", "move", "kind", "words"), REFUSALS, ids=[each[3] for each in REFUSALS])
def test_a_refusal_gives_its_reason_and_survives_a_change_of_process(position, move, kind, words):
    with pytest.raises(IllegalMove) as raised:
        play(position, read_move(move, position) if isinstance(move, str) else move)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (type(copy), str(copy)[: len(words)], vars(copy)) == (kind, words, vars(raised.value))


@pytest.mark.parametrize(
    ("rules", "change", "words"),
    [
        (PYRAMID, lambda p: {"columns": ((), *p.columns[1:])}, "A card has gone from row 1"),
        (PYRAMID, lambda p: {"stock": p.stock[1:]}, "The 4 of hearts is missing"),
        (TRIPEAKS, lambda p: {"face_down": (0,) * 28}, "A card in row 1 is face up"),
        (TRIPEAKS, lambda p: {"waste": ()}, "always holds a card"),
        (SPIDER, lambda p: {"stock": p.stock[1:]}, "not whole rows"),
        (SPIDER, lambda p: {"foundations": (5, 0, 0, 0)}, "finished runs of clubs"),
    ],
)
def test_a_position_that_cannot_arise_is_named(rules, change, words):
    position = deal(rules, 1)
    with pytest.raises(InvalidPosition, match=words):
        position._replace(**change(position)).validate()
