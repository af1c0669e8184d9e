import re
from functools import reduce

import pytest

from games.engine import TURN, deal, play, rules_for
from games.formats import FormatError, check_solution, decode, write_moves
from games.formats.move_text import MAX_MOVES, written_moves
from tests.positions import arranged

FREECELL = rules_for("freecell")
# The jack of spades is all that holds the game up.
ENDING = arranged(FREECELL, "JS KC QH", "KH QS", "KS", "KD", home=(12, 12, 11, 10))
EXPLICIT = "15v2 1h 5h 2h 5h 2h 3h 4h"


def test_the_explicit_dialect():
    solution = check_solution(EXPLICIT, ENDING)
    assert solution.won
    assert solution.verdict == "Wins in 8 moves. Read in the explicit dialect."


def test_the_catalogue_dialect_takes_the_longest_run_and_plays_home():
    start = arranged(FREECELL, "JS TS KC QH", "KH QS", "KS", "KD", home=(12, 12, 11, 9))
    solution = check_solution("15", start)
    assert (solution.won, solution.dialect) == (True, "catalogue")
    assert write_moves(solution.moves, start).startswith("15v2 1h 1h")
    assert reduce(play, solution.moves, start).is_won


def test_a_bare_move_to_a_space_is_one_card_in_the_explicit_dialect():
    solution = check_solution("15 16 1h", arranged(FREECELL, "JS KC QH", "KH QS", home=(0, 0, 0, 10)))
    assert (solution.dialect, [move.size for move in solution.moves]) == ("explicit", [1, 1, 1])


def test_moves_after_the_win_are_mentioned():
    assert check_solution(EXPLICIT + " 1h", ENDING).verdict.endswith(
        "It is won with 1 written move to spare."
    )


def test_the_first_bad_move_is_named():
    solution = check_solution("1a 2b\n3a 99", deal(FREECELL, 1))
    assert (solution.bad_move.number, solution.bad_move.line, solution.bad_move.text) == (3, 2, "3a")
    assert len(solution.moves) == 2
    assert solution.verdict == (
        "Does not win. Move 3 (3a, line 2) is illegal. Cell a already holds the 6 of spades. "
        "Read in the explicit dialect."
    )


def test_a_solution_that_stops_short():
    solution = check_solution("1a", deal(FREECELL, 1))
    assert (solution.won, solution.bad_move) == (False, None)
    assert "52 cards still to go home" in solution.verdict


@pytest.mark.parametrize("move", ["91", "19", "k1", "1k", "s", "w1", "hs1", "12vf"])
def test_a_pile_or_run_that_the_game_lacks_is_a_bad_move(move):
    assert check_solution(move, deal(FREECELL, 1)).bad_move.number == 1


@pytest.mark.parametrize(
    "text",
    [
        "3A, 32; 7B\t26V4",
        "FreeCell deal 24\n617\n\n3a 32\r\n7b 26v4 # nearly\nSolved by me in 12 minutes",
        "Deal #24: 3a 32 7b 26v4.",
        "1. 3a 2. 32\n3) 7b\n10. 26v4",
        "1.3a 2.32 3.7b 4.26v4",
        "3-a 3->2 7→b 2-6v4",
        'move\n"3a",32.0,"7b",,\n26v4',
        "-=-=-=-=\n\n3a 32 7b \n26v4\n\nThis game is solveable.\nThis scan generated 12 states.",
        "-=-=-=-=\n: 4C 2C\nMove: 3a\n====================\nMove: 32\n 4C 2C\nMove: 7b\nMove: 26v4",
    ],
)
def test_moves_are_found_among_other_text(text):
    assert [move.text for move in written_moves(text, FREECELL)[0]] == ["3a", "32", "7b", "26v4"]


def test_fc_solves_sentences_count_from_zero():
    text = (
        "Move a card from stack 2 to freecell 7\nMove 11 cards from stack 0 to stack 7\n"
        "Move a card from freecell 0 to the foundations"
    )
    assert [move.text for move in written_moves(text, FREECELL)[0]] == ["3k", "18vb", "ah"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3a 32\n7q 8b", "Line 2: “7q” is not a move."),
        ("3q\n32", "Line 1: “3q” is not a move."),
        ("3a\nthen undo\n32", "Line 2: “then undo” is not a move."),
        ("My first try 3a\n32", "Line 1: “My” is not a move."),
        ("3a 32 and then: 7b", "Line 1: “and” is not a move."),
        ("3a\n7hx", "Line 2: “7hx” is not a move."),
        ("-=-=-=\n11 1h", "If fc-solve was run with -sn,"),
        ("3a h3", "“h3” is not a move."),
        ("Nothing to see", "There are no moves here."),
        ("I could not solve this game.", "fc-solve found no solution"),
        ("-=-=-=-=\n 4C 2C\n====================", "Run fc-solve with -m -snx."),
    ],
)
def test_what_is_not_move_text_is_refused(text, message):
    with pytest.raises(FormatError, match=message):
        check_solution(text, ENDING)


@pytest.mark.parametrize(
    ("form", "named"),
    [
        ("Deal 5: winnable in 8 moves: {}", []),
        ("Board: winnable in 8 moves: {}", []),
        ('{{"deal": null, "verdict": "winnable", "moves": "{}"}}', []),
        ("#32 11 11\n{}", []),
        ("Game 24 in 18 moves\n{}", ["Line 1: “Game 24 in 18 moves”"]),
        ("{}\n18 moves", ["Line 2: “18 moves”"]),
        ("18 moves\n{}", ["Line 1: “18 moves”"]),
        ("#5: {}", ["Line 1: “#5:”"]),
        ("#617 {}", ["Line 1: “#617”"]),
        ("# 617 {}", ["Line 1: “# 617”"]),
        ("# 32 3a 4b\n{}", []),
        ("FreeCell deal 12 {}", ["Line 1: “FreeCell deal 12”"]),
        ("#2 tries 3a first\n{}\n#32 3a", []),
    ],
)
def test_what_stands_round_a_solution_is_ours_or_is_named(form, named):
    solution = check_solution(form.format(EXPLICIT), ENDING)
    assert (solution.won, solution.written) == (True, 8)
    assert all(str(notice).startswith(words) for notice, words in zip(solution.warnings, named, strict=True))


def test_two_solutions_are_not_run_together():
    with pytest.raises(FormatError, match="Line 2: This is a second solution"):
        check_solution("Deal 1: winnable in 1 move: 1a\nDeal 2: winnable in 1 move: 2b", ENDING)


def test_f_may_stand_for_home():
    verdict = check_solution(EXPLICIT.replace("h", "F"), ENDING).verdict
    assert verdict == "Wins in 8 moves. Read in the explicit dialect. The letter f was read as home."


@pytest.mark.parametrize("typo", ["1l", "91"])
def test_a_typo_that_spells_a_pile_of_no_such_game_is_quoted(typo):
    reason = check_solution(typo, ENDING).bad_move.reason
    assert reason.startswith(f"“{typo}” names a pile that this game of FreeCell lacks.")


def test_a_viewer_is_told_of_a_bad_move_by_its_own_count():
    solution = check_solution("6a 6b 6c 11", deal(FREECELL, 1))
    assert solution.bad_move.number == 4
    assert f"After move {len(solution.moves) + 3}, “11” on line 1 is illegal." in solution.verdict_after(3)


def test_moves_that_name_cards():
    start = deal(rules_for("pyramid"), 1)
    solution = check_solution("My attempt\n1. Q♥ + a♠\n2. sw 3. 6H+7S", start)
    assert solution.verdict == "Does not win. Move 3 (6H+7S, line 3) is illegal. " + (
        "The 6 of hearts is not face up on the table."
    )
    assert "26 cards still to clear" in check_solution("QH+AS", start).verdict
    assert "48 cards out of place" in check_solution("s", deal(rules_for("gaps"), 1)).verdict
    with pytest.raises(FormatError, match=r"Line 2: “QH\+AZ” is not a move. Write each move by its cards"):
        check_solution("sw\nQH+AZ", start)


@pytest.mark.parametrize(
    ("name", "game", "number", "words"),
    [
        *[
            (name, "freecell", 5, "Wins in 95")
            for name in ("own-output", "count-footer", "hash-title", "home-letter")
        ],
        ("eightoff-cells", "eight-off", 2, "Wins in .* PySol's layout, which fills cells a, c, e, g"),
        ("tripeaks-named-draws", "tripeaks", 5301, "Wins in"),
    ],
)
def test_solutions_of_other_programs(shared_data, name, game, number, words):
    text = decode((shared_data / "misread" / f"{name}-1.txt").read_bytes())
    assert re.match(words, check_solution(text, deal(rules_for(game), number)).verdict)


def test_fc_solve_without_the_length_of_runs_gets_no_verdict(shared_data):
    with pytest.raises(FormatError, match=" -sn,"):
        check_solution((shared_data / "misread" / "sn-1.txt").read_text(), deal(FREECELL, 1))


def test_the_limit_on_moves_is_exact():
    assert len(written_moves("1a " * MAX_MOVES, FREECELL)[0]) == 10_000
    with pytest.raises(FormatError, match="limit of 10,000 moves"):
        written_moves("1a " * (MAX_MOVES + 1), FREECELL)


@pytest.mark.parametrize("name", ["catalog-1", "catalog-5", "catalog-617", "catalog-7851", "fc-solve-24"])
def test_the_reference_solutions(shared_data, name):
    text = decode((shared_data / "solutions" / f"{name}.txt").read_bytes())
    start = deal(FREECELL, int(name.rpartition("-")[2]))
    solution = check_solution(text, start)
    assert solution.won
    assert solution.dialect == ("catalogue" if "catalog" in name else "explicit")
    assert check_solution(write_moves(solution.moves, start), start).dialect == "explicit"


def test_a_losing_solution_is_reported_in_the_dialect_that_gets_further(shared_data):
    words = (shared_data / "solutions" / "catalog-617.txt").read_text().split()
    solution = check_solution(" ".join([*words[:55], "11"]), deal(FREECELL, 617))
    assert (solution.won, solution.dialect, solution.bad_move.number) == (False, "catalogue", 56)


def test_a_draw_may_be_written_as_the_card_that_it_turns():
    start = deal(rules_for("tripeaks"), 1)
    first, second = (card.code for card in start.stock[:2])
    for text in (f"{first} {second}", f"{start.waste[0].code} sw {first} sw {second}"):
        solution = check_solution(text, start)
        assert (solution.moves, solution.bad_move) == ((TURN, TURN), None)


def test_piles_with_numbers_take_a_hyphen_or_an_arrow():
    found = written_moves("Deal 3\n12-3 17->H r11→4 s", rules_for("flower-garden").but(depths=(2,) * 18))[0]
    assert [move.text for move in found] == ["12-3", "17-h", "r11-4", "s"]


@pytest.mark.parametrize("text", ["# x\n" * 40_000, ("word " * 1000 + "\n") * 100], ids=["comments", "words"])
def test_a_long_text_with_no_moves_is_refused_before_its_end(text):
    with pytest.raises(FormatError, match="This is not a solution"):
        written_moves(text, FREECELL)
