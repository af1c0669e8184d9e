"""What each part of the rules does, in a game that uses it."""

from dataclasses import replace

import pytest

from games.engine import (
    HOME,
    TURN,
    InvalidPosition,
    Kind,
    Pile,
    deal,
    lay_out,
    legal_moves,
    play,
    rules_for,
    shuffled,
)
from games.engine.cards import DECK
from games.engine.dead_ends import is_stuck
from games.engine.piles import STOCK, WASTE
from games.engine.position import Happened
from games.engine.validation import validate
from games.formats import write_moves
from games.formats.notation import walk
from tests.positions import arranged, at_home, cards, changed, patterned

SPIDER, PYRAMID, TRIPEAKS = rules_for("spider", suits=4), rules_for("pyramid"), rules_for("tripeaks")
KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
ROW = "AH 2H 3H 4H 5H 6H 7H 8H 9H TH"
APEX = patterned(PYRAMID, "7S", "6H 5D", stock="8C KD", waste="QC")
PEAKS = patterned(TRIPEAKS, "7S - -", "AH 5D - - - -", stock="8C", waste="KC")


def after(text, position):
    return walk(text, position)[-1].after


def moves(position):
    return set(map(str, legal_moves(position)))


@pytest.mark.parametrize(("suits", "letters"), [(1, "SSSS"), (2, "SHHS"), (4, "CDHS")])
def test_spider_deals_the_numbered_sequence_in_its_suits(suits, letters):
    position = deal(rules_for("spider", suits=suits), 1)
    expected = [card.code[0] + letters[card.suit] for card in shuffled(1, 2)]
    assert [column[0].code for column in position.columns] == expected[:10]
    assert [card.code for card in position.stock] == expected[54:]
    assert position.face_down[:10] == (5, 5, 5, 5, 4, 4, 4, 4, 4, 4)


def test_a_finished_run_leaves_with_the_move_that_made_it_and_scores():
    start = arranged(SPIDER, f"3D | {KING_TO_TWO}", "4D | AS")
    end = after("21", start)
    assert (end.columns[:2], end.face_down[:2], at_home(end)) == (
        (cards("3D"), cards("4D")),
        (0, 0),
        (0, 0, 0, 13),
    )
    (scoring,) = SPIDER.scorings
    assert scoring.add(scoring.opening(start), *walk("21", start)).points == 599


def test_a_dealt_row_can_finish_a_run():
    start = arranged(SPIDER, KING_TO_TWO, *["5D"] * 9, stock="AS " + ROW[3:])
    assert write_moves([TURN], start) == "s"
    assert (play(start, TURN).columns[0], at_home(play(start, TURN))[3]) == ((), 13)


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
    assert (deal(PYRAMID, 1).of(Kind.PLACE), deal(PYRAMID, 1).stock) == (
        tuple(zip(sequence[:28])),
        sequence[28:],
    )
    assert (peaks.waste, peaks.stock, peaks.face_down[:28]) == (
        sequence[28:29],
        sequence[29:],
        (1,) * 18 + (0,) * 10,
    )


def test_pyramid_pairs_with_the_stock_and_the_waste_and_is_won_by_its_last_card():
    assert sorted(write_moves([move], APEX) for move in legal_moves(APEX)) == ["5D+8C", "sw"]
    assert after("8C+5D KD", APEX).stock == ()
    assert after("7S+6H", patterned(PYRAMID, "7S", stock="2C", waste="6H")).is_won
    assert after("AS+QC", patterned(PYRAMID, "7S", stock="AS", waste="QC")).piles[-2:] == ((), ())


def test_pyramid_has_three_passes():
    spent = after("sw " * 10, APEX)
    assert (spent.redeals, spent.stock, spent.can_turn) == (0, (), False)


def test_tripeaks_goes_round_the_corner_and_turns_up_a_card_when_both_covers_have_gone():
    assert after("AH", PEAKS).face_down[0] == 1
    position = after("5D", changed(after("AH", PEAKS), {WASTE: cards("6C")}))
    assert (position.face_down[0], position.waste) == (0, cards("6C 5D"))


def test_a_run_that_is_uncovered_leaves_too():
    start = arranged(rules_for("scorpion"), f"{KING_TO_TWO} AS 9C", "TC")
    assert after("12", start).columns[:2] == ((), cards("TC 9C"))


def test_the_last_row_goes_as_far_as_it_lasts():
    start = deal(rules_for("scorpion"), 1)
    assert list(map(len, play(start, TURN).columns)) == [8, 8, 8, 7, 7, 7, 7]


def test_any_group_moves_and_its_size_is_written_where_two_would_be_legal():
    start = arranged(rules_for("alaska"), "2D | 8H 3C 6H KD", "7H", *["KC"] * 5)
    assert moves(start) == {"12v2", "12v4"}
    assert after("12v4", start).columns[:2] == (cards("2D"), cards("7H 8H 3C 6H KD"))
    assert write_moves([walk("12", start)[0].move], start) == "12v2"


def test_a_base_rank_takes_the_foundations_and_the_columns_round_the_corner():
    start = arranged(rules_for("canfield"), "AC", "KD", "5H", "5D", home=(2, 0, 0, 0), base=12)
    assert moves(start) == {"1h", "21"}
    assert after("1h", start).of(Kind.FOUNDATION)[0] == cards("QC KC AC")


def test_the_reserve_fills_a_space_as_part_of_the_move():
    (step,) = walk("21", arranged(rules_for("canfield"), "6C", "5D", "KH", "KS", reserve="2C 9H"))
    assert [(event.what, event.cards) for event in step.events] == [
        (Happened.REFILLED, cards("9H")),
        (Happened.TURNED_UP, cards("2C")),
    ]
    assert step.after.columns[1] == cards("9H")


def test_cards_that_start_at_home_are_pulled_out_of_the_sequence():
    penguin, castle, steps = (
        deal(rules_for(key), 1) for key in ("penguin", "beleaguered-castle", "calculation")
    )
    assert (penguin.base, penguin.columns[0][0].code, at_home(penguin)) == (11, "JD", (1, 0, 1, 1))
    assert [column[1] for column in castle.columns] == list(cards("KD KC 9S 5S QC KH 3H 2S"))
    assert steps.of(Kind.FOUNDATION) == tuple(zip(cards("AD 2D 3H 4C")))


def test_kings_sink_in_their_order():
    deck = (
        *cards("2C"),
        *DECK[:4],
        *DECK[5:13],
        *cards("KS"),
        *DECK[13:25],
        *cards("KC"),
        *DECK[25:48],
        *cards("KD KH"),
    )
    assert lay_out(rules_for("bakers-dozen"), deck).columns[0] == (*cards("KS KC 2C"), DECK[37])


def test_a_redeal_in_order_cuts_the_columns_afresh():
    start = arranged(rules_for("cruel"), "2C 3C", "", "4C 5C 6C")
    assert play(start, TURN).columns[:3] == (cards("2C 3C 4C 5C"), cards("6C"), ())


def test_a_shuffled_redeal_follows_the_generator_from_where_it_stopped():
    start, sequence = deal(rules_for("la-belle-lucie"), 5), shuffled(5, shuffles=3)
    assert sequence[:52] == shuffled(5)
    assert start.orders == (sequence[52:104], sequence[104:])
    assert play(start, TURN).columns[1] == (sequence[53], sequence[71], sequence[88])
    assert not after("s s", start).can_turn


def test_a_deck_that_brings_no_shuffles_always_gets_the_same():
    first, second = (lay_out(rules_for("gaps", redeals=3), DECK) for _ in range(2))
    assert (first, len(set(first.orders))) == (second, 3)


def test_a_redeal_of_gaps_keeps_each_run_and_opens_a_gap_after_it():
    start = lay_out(
        rules_for("gaps"), (*cards("2C 3C 4D"), *(card for card in DECK if card.code not in "2C 3C 4D"))
    )
    places = play(start, TURN).of(Kind.PLACE)
    assert places[:2] == (cards("2C"), cards("3C"))
    assert [slot for slot, held in enumerate(places) if not held] == [2, 13, 26, 39]


def test_a_two_is_written_with_its_row():
    assert moves(patterned(rules_for("gaps", redeals=0), "5C - 2H 6C")) == {"6C", "2H@2", "2H@3", "2H@4"}


def test_golf_wraps_only_by_option():
    tables = (arranged(rules_for("golf", wrap=wrap), "AC", "QD", waste="KS") for wrap in (0, 1))
    assert list(map(moves, tables)) == [{"2w"}, {"1w", "2w"}]


def test_aces_are_high_in_aces_up():
    assert moves(arranged(rules_for("aces-up"), "AC", "KC", "5D", "9C")) == {"2h", "4h"}


def test_closing_up_goes_in_reading_order():
    start = patterned(rules_for("monte-carlo"), "5S 2C 3C 4C 6C", "7C 5H 8C", stock="9C")
    assert moves(start) == {"5S+5H", "s"}
    assert after("5H+5S s", start).of(Kind.PLACE)[:8] == (*zip(cards("2C 3C 4C 6C 7C 8C 9C")), ())


def test_a_foundation_is_numbered_where_two_would_take_the_card():
    start = changed(
        deal(rules_for("calculation"), 1), {Pile(Kind.FOUNDATION, 1): cards("2D 4H"), WASTE: cards("6S")}
    )
    assert {"wh2", "wh3"} < moves(start)
    assert at_home(after("wh3", start)) == (1, 2, 2, 1)
    assert moves(after("w1", start)) == {"1h2", "1h3", "sw"}


@pytest.mark.parametrize(
    ("rules", "change", "words"),
    [
        (
            PYRAMID,
            lambda p: changed(p, {Pile(Kind.PLACE): (), HOME: p.piles[0]}),
            "A card has gone from row 1",
        ),
        (
            PYRAMID,
            lambda p: changed(p, {STOCK: p.stock[1:], HOME: p.stock[:1]}),
            "without a partner: one of 4H",
        ),
        (TRIPEAKS, lambda p: replace(p, face_down=(0,) * 30), "A card in row 1 is face up"),
        (TRIPEAKS, lambda p: changed(p, {WASTE: (), STOCK: p.stock + p.waste}), "always holds a card"),
        (
            SPIDER,
            lambda p: changed(p, {STOCK: p.stock[1:], Pile(Kind.COLUMN): p.columns[0] + p.stock[:1]}),
            "whole rows",
        ),
        (rules_for("gaps"), lambda p: replace(p, orders=p.orders[1:]), "needs one shuffle"),
        (rules_for("freecell"), lambda p: replace(p, base=5), "base rank"),
    ],
)
def test_a_position_that_cannot_arise_is_named(rules, change, words):
    with pytest.raises(InvalidPosition, match=words):
        validate(change(deal(rules, 1)))
