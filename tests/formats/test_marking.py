import csv
import io
import re
from random import Random

import pytest

from games.formats import read_decks
from games.formats.decks.generating import BOUNDARIES, random_deck_file
from games.formats.decks.marking import mark, marks_as_csv

from .samples import CARD_OF

TEXT = "".join(random_deck_file(4, Random(1)))
FILE = read_decks(TEXT)
RIGHT = FILE.text
RANKS = ["ace", *range(2, 11), "jack", "queen", "king"]


def marked(output, name="out.txt"):
    return mark(name, output, FILE.decks)


def results(output):
    return [deck.result for deck in marked(output).decks]


def program(places=(1, 8, 14, 19, 23, 26, 28), suits="hearts diamonds clubs spades", shift=1):
    """A pupil's program, with its mistakes as arguments."""
    lines = []
    for game, deck in enumerate(TEXT.split("\n0\n")[:-1], 1):
        numbers = [int(deck.split()[place - 1]) for place in places]
        names = (f"{RANKS[n % 13 - 1]} of {[*suits.split(), 'null'][(n - shift) // 13]}" for n in numbers)
        lines.append(f"Game {game}: {', '.join(names)}")
    return "\n".join(lines)


@pytest.mark.parametrize("count", [2, 3, 13, 14, 40])
def test_a_test_file_has_the_edge_cases_and_no_fault(count):
    result = read_decks("".join(random_deck_file(count, Random(count))))
    first, second = result.decks[:2]
    assert (len(result.decks), len(first.cards), len(second.cards), result.warnings) == (count, 28, 52, ())
    assert {*first.face_ups, *second.face_ups} == {CARD_OF[number] for number in BOUNDARIES}
    assert all(deck.playable and not deck.warnings for deck in result.decks)


@pytest.mark.parametrize(
    "output",
    [
        program(),
        RIGHT.replace(" ", "  "),
        RIGHT.replace(" ", ""),
        RIGHT.replace(", ", ",\r\n"),
        RIGHT.replace("\n", ""),
    ],
    ids=["a right program", "wide", "no spaces", "wrapped", "one line"],
)
def test_spacing_is_not_significant(output):
    marks = marked(output)
    assert (marks.passed, marks.right, marks.mistakes) == (True, 4, ())


def test_a_wrong_card_stands_beside_the_right_one():
    marks = marked(RIGHT.replace("king of hearts", "queen of hearts", 1))
    assert [deck.passed for deck in marks.decks] == [False, True, True, True]
    assert list(map(str, marks.decks[0].differences)) == [
        "Card 1 is “queen of hearts”, and should be king of hearts."
    ]
    assert (marks.passed, marks.mistakes) == (False, ())


@pytest.mark.parametrize(
    ("output", "what"),
    [
        (RIGHT.title(), "The case differs: it"),
        (RIGHT.replace("Game", "Deck"), "The wording"),
        (RIGHT.replace(",", ""), "The wording"),
        (RIGHT.replace("ace", "1").replace("king", "13").replace(":", ""), "The wording"),
        ("\n".join(" ".join(card.code for card in deck.face_ups) for deck in FILE.decks), "The wording"),
        ("".join(deck._replace(number=deck.number - 1).text for deck in FILE.decks), "The wording"),
    ],
    ids=["case", "label", "commas", "numbers for ranks", "short names", "from 0"],
)
def test_case_and_wording_are_shown_apart_from_wrong_cards(output, what):
    marks = marked(output)
    assert {(deck.result, str(deck.differences[0])[: len(what)]) for deck in marks.decks} == {
        ("wording", what)
    }
    assert (marks.passed, marks.mistakes) == (False, ())


def test_a_missing_game_fails_only_its_own_deck():
    assert results(RIGHT.replace(FILE.decks[1].text, "")) == ["pass", "missing", "pass", "pass"]
    assert results("") == ["missing"] * 4


@pytest.mark.parametrize(
    ("output", "fault"),
    [
        ("debug\n" + RIGHT, "Line 1: “debug” is not part"),
        (RIGHT + "Done.\n", "Line 5: “Done.” is not part"),
        (RIGHT + "Game 5: \n", "Line 5: “Game 5:” is not part"),
        (RIGHT + FILE.decks[0].text, "Line 5: “Game 1: king"),
        ("".join(deck.text for deck in FILE.decks[::-1]), "not in the order"),
    ],
    ids=["before", "after", "one game more", "twice", "backwards"],
)
def test_anything_more_fails_the_output_and_is_named(output, fault):
    marks = marked(output)
    assert (marks.right, marks.passed, len(marks.faults)) == (4, False, 1)
    assert fault in str(marks.faults[0])


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        ({"places": (1, 3, 6, 10, 15, 21, 28)}, ["column by column"]),
        ({"suits": "clubs diamonds hearts spades"}, ["suits as clubs, diamonds, hearts, spades"]),
        ({"shift": 0}, ["king as the next suit"]),
        (
            {"shift": 0, "suits": "spades hearts clubs diamonds"},
            ["suits as spades, hearts", "king as the next"],
        ),
        ({"places": (1, 2, 3, 4, 5, 6, 7)}, []),
    ],
    ids=str,
)
def test_the_usual_mistakes_are_named_where_they_explain_the_output(mistake, named):
    marks = marked(program(**mistake))
    assert not marks.passed
    assert all(words in str(sentence) for words, sentence in zip(named, marks.mistakes, strict=True))


@pytest.mark.parametrize("name", ["=1+1", "@SUM(1)", "-2", "007", "2024-01-02"])
def test_a_name_stays_text_in_the_csv(name):
    rows = list(csv.reader(io.StringIO(marks_as_csv([marked(RIGHT, name), marked("", 'ann, "b".txt')]))))
    assert rows[1][:3] == ["'" + name, "1", "pass"]
    assert rows[5][:4] == ['ann, "b".txt', "1", "fail", "missing"]


@pytest.mark.parametrize("separator", ";\t,")
def test_no_cell_is_a_formula_under_another_separator(separator):
    marks = marked(f"Game 1: x{separator}=1+1{separator}y\n{separator}@x", f'a{separator}"+1')
    cells = re.split(f"[{separator}\n]", marks_as_csv([marks]))
    assert [cell for cell in cells if cell.lstrip('" ').startswith(tuple("=+-@"))] == []


@pytest.mark.parametrize("lost", [3, 9, 40])
def test_an_answer_that_stops_early_is_cut_short(lost):
    assert results(RIGHT[:-lost]) == ["pass", "pass", "pass", "cut short"]


@pytest.mark.parametrize("bad", [1, 3])
@pytest.mark.parametrize("answers_it", [True, False])
def test_marking_keeps_its_place_past_a_deck_in_error(bad, answers_it):
    decks = [deck._replace(cards=()) if place == bad else deck for place, deck in enumerate(FILE.decks)]
    output = RIGHT if answers_it else "".join(deck.text for deck in decks)
    assert mark("out", output, decks).passed
    bare = mark("out", re.sub("Game .: ", "", output), decks)
    assert ([deck.result for deck in bare.decks], bare.faults) == (["wording"] * 3, ())
