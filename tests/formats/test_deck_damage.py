"""Damage to one deck changes no other, and the damaged one is right or named."""

from random import Random

import pytest

from games.formats import decode, read_decks

from .layouts import LAYOUTS
from .samples import cards_of

TRIALS = 40
BAD_CELLS = ["x", "oops", "1O", "99", "-7", "3.5", "?", "#N/A", "("]
# At the end of a line of numbers these begin a comment, which loses one card.
HASHED = ["#5", "###"]


def some_decks(chance, *, whole=False):
    sizes = [52 if whole else chance.choice([28, 31, 40, 52, 52]) for _ in range(chance.randint(3, 5))]
    return [chance.sample(range(1, 53), size) for size in sizes]


def check(text, decks, damaged):
    result = read_decks(text)
    assert len(result.decks) == len(decks), result
    for index, (deck, read) in enumerate(zip(decks, result.decks, strict=True)):
        is_named = index in damaged and (read.errors or read.warnings or any(n.line for n in result.warnings))
        assert read.cards == cards_of(deck) or is_named, (index, damaged, result)


def damaged(layout, decks, index, place, value):
    cells = [[*deck, 0] for deck in decks]
    cells[index][place] = value
    return LAYOUTS[layout](cells)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_undamaged_file_is_read_without_a_fault(layout):
    for seed in range(5):
        decks = some_decks(Random(seed))
        result = read_decks(LAYOUTS[layout]([[*deck, 0] for deck in decks]))
        assert [deck[2:] for deck in result.decks] == [(cards_of(deck), (), ()) for deck in decks]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_bad_cell_in_place_of_a_card_or_a_0(layout):
    for seed in range(TRIALS):
        chance = Random(seed)
        decks = some_decks(chance)
        index = chance.randrange(len(decks))
        last = len(decks[index]) - ("no 0s" in layout)
        place = chance.choice([0, 1, last, chance.randrange(last)])
        value = chance.choice(BAD_CELLS)
        check(damaged(layout, decks, index, place, value), decks, {index})


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if "note" not in name and name != "names"])
@pytest.mark.parametrize("value", HASHED)
def test_a_number_sign_in_a_cell_hides_no_other_cell(layout, value):
    for seed in range(TRIALS // 2):
        chance = Random(seed)
        decks = some_decks(chance)
        index = chance.randrange(len(decks))
        check(damaged(layout, decks, index, chance.randrange(1, 27), value), decks, {index})


@pytest.mark.parametrize("comment", ["# 16", "#" + " ".join(map(str, range(1, 40))) + " 0", "#####", "#1"])
@pytest.mark.parametrize("layout", ["one a line", "a deck a line", "a deck a column"])
def test_comments_of_numbers_change_no_card(layout, comment):
    decks = some_decks(Random(1))
    result = read_decks(f"{comment}\n" + LAYOUTS[layout]([[*deck, 0] for deck in decks]))
    assert [deck.cards for deck in result.decks] == list(map(cards_of, decks))


@pytest.mark.parametrize("layout", ["a deck a line", "a deck a column", "a deck a column, by tabs"])
@pytest.mark.parametrize(("place", "value"), [(0, -1), (0, 0), (1, 0), (3, 0), (-3, 0)])
def test_an_end_mark_near_the_edge_of_a_short_deck_with_a_line_or_column_of_its_own(layout, place, value):
    decks = [Random(size).sample(range(1, 53), size) for size in (34, 40, 52)]
    for index in range(3):
        check(damaged(layout, decks, index, place, value), decks, {index})


def test_a_0_that_may_be_a_slip_is_pointed_out_on_the_deck_that_it_may_have_cut():
    result = read_decks(damaged("one a line", [list(range(1, 35))], 0, 1, 0))
    assert [(notice.line, "slip" in notice.cause) for notice in result.decks[1].warnings] == [(2, True)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_wrong_number_in_a_whole_deck(layout):
    """Only a whole deck can show that a card was changed for another, or that its 0 is in the wrong place."""
    for seed in range(TRIALS):
        chance = Random(seed)
        decks = some_decks(chance, whole=True)
        index, last = chance.randrange(len(decks)), 52 - ("no 0s" in layout)
        place = chance.choice([0, 1, 51, last, chance.randrange(last)])
        value = chance.choice([0, chance.randint(1, 52), *[-1] * (0 < place < 51)])
        check(damaged(layout, decks, index, place, value), decks, {index})


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if "a column," in name or "columns" in name])
@pytest.mark.parametrize("value", ["", '"', "3 diamnds"])
def test_an_emptied_or_widened_cell_keeps_the_others_in_their_columns(layout, value):
    if value == '"' and ("spaces" in layout or "lined up" in layout):
        value = ""
    for seed in range(TRIALS // 2):
        chance = Random(seed)
        decks = some_decks(chance, whole=True)
        index = chance.randrange(len(decks))
        check(damaged(layout, decks, index, chance.randrange(1, 50), value), decks, {index})


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_line_of_words_in_place_of_a_line_spoils_only_the_decks_on_it(layout):
    for seed in range(TRIALS // 2):
        chance = Random(seed)
        decks = some_decks(chance, whole=True)
        lines = LAYOUTS[layout]([[*deck, 0] for deck in decks]).splitlines()
        at = chance.randrange(len(lines))
        lost, lines[at] = lines[at], "lost in the post"
        if len(lines) == 1:
            continue
        result = read_decks("\n".join(lines))
        right = [cards_of(deck) for deck in decks]
        faults = [*result.warnings, *(n for deck in result.decks for n in deck.errors + deck.warnings)]
        assert any(notice.line == at + 1 for notice in faults), (seed, lost)
        clean = [deck.cards for deck in result.decks if not deck.errors and not deck.warnings]
        assert at in (0, len(lines) - 1) or set(clean) <= set(right), (seed, lost)
        on_the_line = len(decks) if "a deck a column" in layout else 4 if "columns" in layout else 2
        assert len(set(clean) & set(right)) >= len(decks) - on_the_line, (seed, lost)


@pytest.mark.parametrize(
    "name", ["two-columns-one-typo.csv", "word-for-first-card.txt", "misspelt-first-card.txt"]
)
def test_the_contests_decks_with_one_slip(shared_data, name):
    first, second = read_decks(decode((shared_data / "misread" / name).read_bytes())).decks
    assert [notice.line for notice in first.errors] == [10 if "typo" in name else 1]
    assert (
        second.text == (shared_data / "decks" / "contest-corrected.expected").read_text().splitlines(True)[1]
    )


@pytest.mark.parametrize("name", ["notes-split-at-spaces.csv", "notes-in-own-columns.csv"])
def test_the_printed_example_split_into_cells(shared_data, name):
    result = read_decks(decode((shared_data / "misread" / name).read_bytes()))
    assert result.text == (shared_data / "decks" / "contest-as-printed.expected").read_text()
    assert [deck.playable for deck in result.decks] == [True, True]


def test_many_decks_may_be_commented_out_with_no_space():
    deck = [*range(1, 53), 0]
    result = read_decks("".join(f"#{cell}\n" for cell in deck * 40) + LAYOUTS["one a line"]([deck]))
    assert ([each[2:] for each in result.decks], result.warnings) == ([(cards_of(deck[:-1]), (), ())], ())
