"""Damage to one deck changes no other, and the damaged one is right or named."""

from random import Random

import pytest

from games.formats import decode, read_decks

from .layouts import LAYOUTS
from .samples import cards_of

TRIALS = 40
BAD_CELLS = ["x", "oops", "1O", "99", "-7", "3.5", "?", "#N/A", "("]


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
