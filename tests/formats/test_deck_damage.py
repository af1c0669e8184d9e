"""Whatever one cell is damaged, each deck that is printed is exactly right."""

import re
from random import Random

import pytest

from games.formats import FormatError, decode, read_decks
from games.formats.decks import Deck

from .layouts import LAYOUTS
from .samples import cards_of

TRIALS = 60
EMPTIED, MISSPELT = [""], ["1O", "l6", "3 diamnds", "quene of hearts", "sixteen", "11H", "1 6x"]
DATES = ["2024-03-05", "05/03/2024", "3-Jan", "16.03.", "5 May", "Mar 5"]
WORDS = ["x", "oops", "banana", "two words", "?", "#N/A", "#VALUE!", "#5", "###", "(", "99", "-7", "3.5"]


def some_decks(chance):
    sizes = [chance.choice([28, 29, 31, 40, 51, 52, 52]) for _ in range(chance.choice([1, 2, 2, 3, 5]))]
    # A first card of 1 to 5 could be a count, which has its own test.
    return [deck for size in sizes if (deck := chance.sample(range(1, 53), size))[0] > 5] or some_decks(
        chance
    )


def written(layout, decks):
    return LAYOUTS[layout]([[*deck, 0] for deck in decks])


def printed(text, **options):
    try:
        return {deck.number: deck.face_ups for deck in read_decks(text, **options).decks if deck.cards}
    except FormatError:
        return {}


def right(decks):
    return {n: Deck(n, 1, cards_of(deck)).face_ups for n, deck in enumerate(decks, 1)}


def damaged(layout, decks, index, place, value):
    cells = [[*deck, 0] for deck in decks]
    cells[index][place] = value
    return LAYOUTS[layout](cells)


def empty_rows(text):
    return len(re.findall(r"(?m)^[ ,;\t]*$", text))


def check(layout, chance, value):
    """Damage one cell, and say whether a deck was printed."""
    decks = some_decks(chance)
    index = chance.randrange(len(decks))
    last = len(decks[index]) - ("no 0s" in layout)
    text = damaged(layout, decks, index, chance.choice([0, 1, last, *chance.sample(range(last), 3)]), value)
    if empty_rows(text) > empty_rows(written(layout, decks)):
        return False  # a wholly empty row cannot be seen
    answers = printed(text)
    assert answers.items() <= right(decks).items(), text
    return bool(answers)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_undamaged_file_is_read_without_a_fault(layout):
    for seed in range(12):
        decks = some_decks(Random(seed))
        if len(decks) > 1:
            result = read_decks(written(layout, decks))
            assert [deck[2:] for deck in result.decks] == [(cards_of(deck), (), ()) for deck in decks], seed


@pytest.mark.parametrize("layout", LAYOUTS)
def test_with_any_one_cell_damaged_each_deck_is_right_or_withheld(layout):
    spared = 0
    for seed in range(TRIALS):
        chance = Random(f"{layout} {seed}")
        spared += check(layout, chance, chance.choice(chance.choice([EMPTIED, MISSPELT, DATES, WORDS])))
    assert spared > TRIALS // 5  # withholding everything would pass too


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if "no 0s" not in name])
def test_a_stray_0_moves_no_deck(layout):
    for seed in range(TRIALS // 4):
        check(layout, Random(f"{layout} {seed}"), 0)


@pytest.mark.parametrize(
    "comment", ["# 16", "# " + " ".join(map(str, range(1, 40))) + " 0", "#####", "## Mine"]
)
@pytest.mark.parametrize("layout", ["one a line", "a deck a line", "a deck a column"])
def test_comments_of_numbers_change_no_card(layout, comment):
    decks = [Random(size).sample(range(1, 53), size) for size in (34, 40)]
    assert printed(f"{comment}\n" + written(layout, decks)) == right(decks)


@pytest.mark.parametrize("layout", ["a deck a line", "a deck a column"])
def test_a_first_card_that_looks_like_a_comment_hides_nothing(layout):
    decks = [Random(size).sample(range(1, 53), size) for size in (34, 40)]
    assert 1 not in printed(damaged(layout, decks, 0, 0, "#16"))


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("two-columns-one-typo.csv", 10),
        ("word-for-first-card.txt", 1),
        ("misspelt-first-card.txt", 1),
        ("empty-cell-1.csv", 5),
    ],
)
def test_the_contests_decks_with_one_slip(shared_data, name, line):
    first, second = read_decks(decode((shared_data / "misread" / name).read_bytes())).decks
    published = (shared_data / "decks" / "contest-corrected.expected").read_text()
    assert ([notice.line for notice in first.errors], second.text) == ([line], published.splitlines(True)[1])


def test_a_misspelt_name_is_no_title(shared_data):
    (deck,) = read_decks((shared_data / "misread" / "misspelt-title-1.txt").read_text()).decks
    assert [notice.line for notice in deck.errors] == [1]


@pytest.mark.parametrize("name", ["notes-split-at-spaces.csv", "notes-in-own-columns.csv"])
def test_the_printed_example_split_into_cells(shared_data, name):
    result = read_decks(decode((shared_data / "misread" / name).read_bytes()))
    assert result.text == (shared_data / "decks" / "contest-as-printed.expected").read_text()
    assert [deck.playable for deck in result.decks] == [True, True]


def test_a_row_number_never_stands_in_for_a_misspelt_card():
    decks = [Random(size).sample(range(1, 53), size) for size in (34, 40)]
    assert list(printed(damaged("numbered rows", decks, 0, 7, "sixteen"))) == [2]


@pytest.mark.parametrize(
    ("layout", "sizes", "index", "place"),
    [
        ("10 across, by spaces", (28, 40), 1, 0),
        ("13 across", (37, 40), 1, 0),
        ("three long columns, by spaces", (52,), 0, 52),
    ],
)
def test_an_emptied_cell_at_the_end_of_a_line_is_seen(layout, sizes, index, place):
    decks = [Random(size).sample(range(1, 53), size) for size in sizes]
    assert index + 1 not in printed(damaged(layout, decks, index, place, ""))
