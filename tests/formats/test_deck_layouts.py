import re
from itertools import zip_longest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.formats import FormatError, decks, read_decks
from tests.formats.samples import CARD_OF, cards_of, flat, lines, numbers

A, B, C = numbers(1, 30), numbers(2), numbers(3, 40)
ENTRIES = flat(A, B, C)
CARDS = [cards_of(A), cards_of(B), cards_of(C)]


def across(rows, separator=" "):
    return lines(separator.join(map(str, row)) for row in rows)


def down(columns, separator=","):
    return across(zip_longest(*columns, fillvalue=""), separator)


def pieces(entries, size):
    return [entries[start : start + size] for start in range(0, len(entries), size)]


def read(text):
    """The cards, the direction, and the warnings other than those that name titles."""
    result = read_decks(text)
    warnings = [str(notice) for notice in result.warnings if not re.search("a title|in all", notice.cause)]
    return [deck.cards for deck in result.decks], result.direction, " ".join(warnings)


@given(st.integers(2, 130), st.sampled_from([" ", ",", ", ", ";", "\t", " | "]))
def test_any_width_is_read_across(width, separator):
    cards, direction, _ = read(across(pieces(ENTRIES, width), separator))
    assert cards == CARDS
    assert direction.endswith("across the lines.")


@pytest.mark.parametrize("separator", [" ", ",", ";", "\t"])
@pytest.mark.parametrize("height", [20, 33, 64])
def test_newspaper_columns_are_read_down(height, separator):
    cards, direction, warnings = read("My decks\n" + down(pieces(ENTRIES, height), separator))
    assert (cards, warnings) == (CARDS, "")
    assert direction.endswith("down the columns.")


@pytest.mark.parametrize(
    "text", [down([[*A, 0], [*B, 0], [*C, 0, -1]]), down([flat(A), flat(B), flat(C)], "\t")]
)
def test_columns_of_different_lengths(text):
    assert read("Deck 1,Deck 2,Deck 3\n" + text)[::2] == (CARDS, "")


@pytest.mark.parametrize("height", [9, 16, 30, 41, 63])
@pytest.mark.parametrize("separator", ["   ", "\t"])
@pytest.mark.parametrize("named", [False, True])
def test_columns_that_do_not_line_up(height, separator, named):
    entries = [CARD_OF[number].name if named and number > 0 else number for number in ENTRIES]
    assert read(down(pieces(entries, height), separator))[0] == CARDS


def test_a_name_beside_the_end_mark_is_not_its_note():
    names = [[card.name for card in deck] for deck in CARDS]
    assert read(down([[*names[1], 0], [*names[0], 0, -1]]))[0] == [CARDS[1], CARDS[0]]


@pytest.mark.parametrize("form", ["{:<4}", "{:>4}"])
def test_columns_lined_up_with_spaces(form):
    rows = zip_longest([*A, 0], [*B, 0], [*C, 0, -1], fillvalue="")
    assert read(lines("".join(map(form.format, row)) for row in rows))[::2] == (CARDS, "")


def test_a_single_line_has_no_rival_reading():
    assert read(str(ENTRIES))[::2] == (CARDS, "")


def test_labels_before_decks():
    text = across([["Deck 1:", *A, 0], ["Game #2:", *B, 0], ["deal 3,", *C, 0, -1]])
    assert read(text)[::2] == (CARDS, "")


@pytest.mark.parametrize("write", [across, down])
def test_decks_without_zeros(write):
    cards, _, warnings = read(write([A, B, C]))
    assert (cards, warnings) == (CARDS, "The file has no -1 at its end, so it may have been cut short.")


NOTED = [f"{number},{CARD_OF[number].name}" if number > 0 else f"{number}," for number in ENTRIES]


@pytest.mark.parametrize("entries", [ENTRIES, NOTED], ids=["numbers", "noted"])
@pytest.mark.parametrize("first", [0, 1])
def test_a_column_of_row_numbers_is_left_out(first, entries):
    cards, _, warnings = read(",card\n" + across(enumerate(entries, first), ","))
    assert (cards, warnings) == (CARDS, "")


@pytest.mark.parametrize("entries", [ENTRIES, NOTED], ids=["numbers", "noted"])
def test_a_column_of_remarks_is_left_out(entries):
    cards, _, warnings = read("card,remarks\n" + lines(entries, "{},checked 2 times"))
    assert (cards, warnings) == (CARDS, "")


@pytest.mark.parametrize(
    "text", [lines(ENTRIES, "{},0"), across([[f"{n},0" for n in ENTRIES]], ";")], ids=len
)
def test_decimal_commas(text):
    assert read(text)[::2] == (CARDS, "")


@pytest.mark.parametrize("write", [across, down])
def test_a_stray_word_spoils_only_its_own_deck(write):
    result = read_decks(write([[*A, 0], [*B[:5], "oops", *B[6:], 0], [*C, 0, -1]], ","))
    assert [deck.cards for deck in result.decks] == [CARDS[0], (), CARDS[2]]
    assert "“oops” is not a number" in str(result.decks[1].errors[0])


def test_a_file_that_must_be_held_whole_has_a_limit(monkeypatch):
    monkeypatch.setattr(decks.tables, "MAX_CELLS", 100)
    assert len(read_decks(lines(ENTRIES)).decks) == 3
    for width in (2, 200):
        with pytest.raises(FormatError, match="may hold 100 cells"):
            read_decks(across(pieces(ENTRIES, width)))


def test_where_both_ways_give_decks_the_reader_asks():
    text = across(pieces(B, 13)).rstrip() + " 0\n"
    with pytest.raises(decks.TwoReadings) as question:
        read_decks(text)
    for way, order in (
        ("across", B),
        ("down", [card for row in zip(*pieces(B, 13), strict=True) for card in row]),
    ):
        assert (
            read_decks(text, lines=way).decks[0].cards == question.value.decks[way].cards == cards_of(order)
        )


def test_a_first_number_with_cards_beside_it_is_no_count():
    first = [2, *(number for number in A if number != 2)]
    assert read(down([[*first, 0], [*C, 0, -1]]))[0] == [cards_of(first), cards_of(C)]


def test_any_words_above_a_header_are_a_title():
    assert read("Weekly report,\n,\nDeck 1,Deck 2\n" + down([[*A, 0], [*C, 0, -1]]))[0] == [
        CARDS[0],
        CARDS[2],
    ]


def test_a_header_over_row_numbers_may_be_in_any_words():
    assert read("Nr;Karte\n" + across(enumerate(ENTRIES, 1), ";"))[0] == CARDS


def test_a_deck_may_end_one_place_short_of_a_full_line():
    assert read(across([*pieces([*A, 0], 8), *pieces([*C, 0, -1], 8)]))[0] == [CARDS[0], CARDS[2]]


def test_a_deck_in_order_is_not_taken_for_row_numbers():
    assert read(down([[*range(1, 53), 0], [*A, 0, -1]]))[0] == [cards_of(range(1, 53)), CARDS[0]]
    with pytest.raises(FormatError, match="Line 1: The first column may hold cards or count"):
        read_decks(across(enumerate(B, 1), ","))
