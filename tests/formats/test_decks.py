import random
from itertools import chain, count, cycle, islice

import pytest

from games.engine import lay_out, rules_for
from games.engine.catalogue import GAMES
from games.formats import FormatError, decks, decode, read_decks
from tests.formats.samples import CARD_OF, cards_of, clean, flat, lines, numbers
from tests.positions import cards

A, B, SHORT = numbers(1), numbers(2), numbers(3, 30)
ENTRIES = flat(A, SHORT)
CLEAN = lines(ENTRIES)


def only(notices):
    (notice,) = notices
    return str(notice)


def named(form):
    return lines(form(CARD_OF[number], number) if number > 0 else number for number in ENTRIES)


def test_the_contests_text():
    assert read_decks(clean(range(1, 53), range(52, 24, -1))).text == (
        "Game 1: ace of hearts, 8 of hearts, ace of diamonds, 6 of diamonds, 10 of diamonds, "
        "king of diamonds, 2 of clubs\n"
        "Game 2: king of spades, 6 of spades, king of clubs, 8 of clubs, 4 of clubs, ace of clubs, "
        "queen of diamonds\n"
    )


def test_the_second_numbering():
    (deck,) = read_decks(clean(range(1, 53)), "cdhs").decks
    assert deck.cards[::13] == cards("AC AD AH AS")
    with pytest.raises(FormatError, match="hdcs or cdhs"):
        read_decks(CLEAN, "shdc")


@pytest.mark.parametrize(
    ("name", "warned"), [("as-printed", [18, 25, 31]), ("corrected", []), ("numbers-only", [58, 64])]
)
def test_the_contests_files(shared_data, name, warned):
    path = shared_data / "decks" / f"contest-{name}.txt"
    result = read_decks(decode(path.read_bytes()))
    assert result.text == path.with_suffix(".expected").read_text()
    assert [notice.line for deck in result.decks for notice in deck.warnings] == warned
    assert not result.warnings


SAVED_AGAIN = {
    "spaces and blank lines": lines(ENTRIES, "  {} \n\t"),
    "windows": CLEAN.replace("\n", "\r\n") + "\x1a",
    "old mac": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.strip(),
    "byte order mark": "\ufeff" + CLEAN,
    "comments": "# decks\n" + lines(ENTRIES, "{} # 7 of hearts"),
    "typographic minus": CLEAN.replace("-", "−"),
    "quoted": lines(ENTRIES, '"{}",,'),
    "floats": lines(ENTRIES, "{:.1f}"),
    "exponents": lines(ENTRIES, "{:.2E}"),
    "decimal commas": lines(ENTRIES, '"{},0"'),
    "leading zeros": lines(ENTRIES, "{:03}"),
    "fenced": f"```text\n{CLEAN}```\n",
    "ends spelt out": CLEAN.replace("\n0\n", "\n0 (end of deck 1)\n").replace("-1", "-1 (end of data)"),
    "codes": named(lambda card, _: card.code.lower()),
    "symbols": named(lambda card, _: card.code[0].replace("T", "10") + card.suit.symbol + "\ufe0f"),
    "names": named(lambda card, _: card.name.title()),
    "notes": named(lambda card, number: f"{number} ({card.name})"),
    "notes after a dash": named(lambda card, number: f"{number} - {card.name}"),
    "a column of names": named(lambda card, number: f"{number},{card.name}"),
    "names before numbers": named(lambda card, number: f"{card.name}\t{number}"),
    "notes that name no card": lines(ENTRIES, "{} (as printed)"),
}


@pytest.mark.parametrize("form", SAVED_AGAIN)
def test_a_file_saved_another_way_reads_as_the_clean_one(form):
    result = read_decks(SAVED_AGAIN[form])
    assert [deck.cards for deck in result.decks] == [cards_of(A), cards_of(SHORT)]
    assert (result.direction, result.warnings) == ("", ())
    assert not any(deck.warnings for deck in result.decks)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (
            "1999 LSU contest, as dealt\n=======\nProblem 4\n" + CLEAN,
            ["1: “1999 LSU", "2: “===", "3: “Problem 4"],
        ),
        ("deck1\n" + CLEAN, ["1: “deck1”"]),
        ("sep=;\ncard;\n" + lines(ENTRIES, "{};"), ["1: “sep=”", "2: “card”"]),
        ("Deck 1\n" + CLEAN.replace("\n0\n", "\n0\n---\nDeck #2:\n", 1), ["1: “Deck 1”", "55: “---”"]),
    ],
    ids=["title", "short header", "header", "a heading for each deck"],
)
def test_titles_are_left_out_and_named(text, named):
    result = read_decks(text)
    assert [deck[2:] for deck in result.decks] == [deck[2:] for deck in read_decks(CLEAN).decks]
    assert all(words in str(notice) for words, notice in zip(named, result.warnings, strict=True))


@pytest.mark.parametrize(
    "word",
    ["sixteen", "twenty-one", "3 diamnds", "queen", "l6", "oops", "#16", "2024-01-02", "16 tops the deck"],
)
def test_a_card_in_words_on_the_first_line_is_not_a_title(word):
    assert only(read_decks(clean([word, *SHORT])).decks[0].errors).startswith(f"Line 1: “{word}” is not")


def test_windows_1252_loses_no_card():
    text = "Donnée – my decks\n" + named(lambda card, number: f"{number} – {card.name}")
    assert read_decks(decode(text.encode("cp1252"))).text == read_decks(CLEAN).text
    (deck,) = read_decks(decode(clean([*SHORT, "7\xa0"]).encode("cp1252"))).decks
    assert only(deck.errors).endswith("save the file as UTF-8.")


def test_a_whole_deck_may_begin_with_the_number_of_decks():
    assert not read_decks(clean(range(1, 53))).warnings


def test_a_lost_0_is_an_error_of_the_two_decks_that_it_parted():
    first, second, third = read_decks(clean([*A, *B], SHORT)).decks
    assert only(first.errors) == only(second.errors)
    assert only(first.errors).startswith("Line 52: Two decks run together")
    assert (third.number, third.cards) == (3, cards_of(SHORT))


def test_a_long_list_of_faults_is_cut_short():
    (deck,) = read_decks(clean([7] * 52)).decks
    assert [notice.line for notice in deck.warnings] == [2, 3, 4, 5, 6, 7]
    assert "later ones are not listed" in deck.warnings[-1].cause


@pytest.mark.parametrize("misprint_first", [True, False])
def test_a_note_mends_a_repeat(misprint_first):
    twins = ["1 (king of spades)", 1][:: 1 if misprint_first else -1]
    (deck,) = read_decks(clean([*twins, *range(2, 28)])).decks
    assert deck.cards[:2] == cards("KS AH" if misprint_first else "AH KS")
    assert deck.playable
    assert "was used" in only(deck.warnings)


def test_a_numbered_list_of_names_is_read_by_its_names():
    listed = [f"{place}. {card.code}" for place, card in enumerate(cards_of(A), 1)]
    (deck,) = read_decks(clean(listed)).decks
    assert deck.cards == cards_of(A)


def test_a_repeated_card_shows_but_cannot_be_played():
    (deck,) = read_decks(clean([*range(1, 28), 8])).decks
    assert deck.face_ups[-1].code == "8H"
    assert only(deck.warnings) == "Line 28: “8” repeats the 8 of hearts of line 8. The deck cannot be played."
    assert not deck.playable
    assert not deck.can_start(rules_for("klondike"))


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ([0], ["no -1"]),
        ([-1], ["no 0"]),
        ([], ["no 0", "no -1"]),
        ([0, -1, "Thanks"], ["Line 55: “Thanks” and all that follows"]),
        ([-1, "Thanks"], ["no 0", "“Thanks”"]),
        ([0, -1, *B, 0], [f"Line 55: “{B[0]}”"]),
    ],
)
def test_an_odd_ending_is_read_with_a_warning(ending, expected):
    result = read_decks(lines([*A, *ending]))
    (deck,) = result.decks
    assert deck.cards == cards_of(A)
    for words, warning in zip(expected, deck.warnings + result.warnings, strict=True):
        assert words in str(warning)


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        (B[:27], "Line 81: The deck ends at “0” with 27 cards, but needs at least 28."),
        ([*B, 7], "Line 106: The deck has 53 cards, and 52 is the most: “7” is the 53rd."),
        *[
            ([*B[:9], value, *B[10:]], f"Line 63: “{value}” is out of range.")
            for value in (53, -1, -7, 10**14)
        ],
        *[
            ([*B[:9], word, *B[10:]], f"Line 63: “{word}” is not a number or a card.")
            for word in ("joker", "two words", "16.5", "-", "#N/A", "1" * 40, "٣")
        ],
        *[
            ([word, *B[1:]], f"Line 54: “{word}” is not a number or a card.")
            for word in ("1O", "11H", "ace of dimonds", "NaN", "inf", "#DIV/0!", "?")
        ],
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_deck_names_line_and_cause_and_spares_the_others(bad, error):
    first, second, third = read_decks(clean(A, bad, SHORT)).decks
    assert only(second.errors).startswith(error)
    assert (second.text, second.face_ups, second.playable) == ("", (), False)
    assert (first.cards, third.cards) == (cards_of(A), cards_of(SHORT))
    assert third.text.startswith("Game 3: ")


@pytest.mark.parametrize("title", ["about 16", "16 comes first", "2 decks", "16th", "25 May 1999"])
def test_a_title_that_could_be_a_card_is_not_dropped_in_silence(title):
    result = read_decks(f"{title}\n{CLEAN}")
    assert result.text == read_decks(CLEAN).text
    assert only(result.warnings) == f"Line 1: “{title}” was taken for a title, and left out."


def test_a_word_between_decks_is_not_dropped_in_silence():
    assert "“joker” was taken for a title" in only(read_decks(clean(A, ["joker", *B])).warnings)


@pytest.mark.parametrize("text", ["", "\n\n", "card\n", "# 16\n", "Dear reader,\n" * 2000 + CLEAN], ids=len)
def test_a_text_without_a_deck_is_refused(text):
    with pytest.raises(FormatError, match="There is no deck here"):
        read_decks(text)


def test_a_file_that_only_ends_is_valid():
    result = read_decks("-1\n")
    assert not result.decks
    assert "before its first deck" in only(result.warnings)


@pytest.mark.parametrize("separator", ["\n", " "])
def test_the_limit_on_decks_is_exact(monkeypatch, separator):
    monkeypatch.setattr(decks.reading, "MAX_DECKS", 3)
    assert len(read_decks(clean(A, B, A).replace("\n", separator)).decks) == 3
    with pytest.raises(FormatError, match="limit of 3 decks"):
        read_decks(clean(A, B, A, B).replace("\n", separator))


def test_a_short_deck_is_completed_at_the_bottom_of_the_stock():
    (deck,) = read_decks(clean(SHORT)).decks
    table = lay_out(rules_for("klondike"), deck.completed(random.Random(1)))
    assert tuple(column[-1] for column in table.columns) == deck.face_ups
    assert table.stock[:2] == cards_of(SHORT[28:])
    assert tuple(sorted(table.stock[2:])) == deck.missing
    assert deck.completed(random.Random(1)) == deck.completed(random.Random(1))
    assert deck.completed(random.Random(1)) != deck.completed(random.Random(2))


@pytest.mark.parametrize("separator", ["\n", " "])
@pytest.mark.parametrize("first", [A, SHORT], ids=len)
def test_a_first_line_that_may_be_the_count_withholds_its_deck(first, separator):
    result = read_decks("2\n" + lines(separator.join(map(str, [*deck, 0])) for deck in (first, B)) + "-1")
    assert str(result.decks[0].errors[0]).startswith("Line 1: “2” may be a card or a count.")
    assert result.decks[1].cards == cards_of(B)


@pytest.mark.parametrize("separator", ["\n", " "])
def test_a_lone_deck_that_may_begin_with_its_size_is_withheld(separator):
    rest = [number for number in A if number != 30][:30]
    (deck,) = read_decks(separator.join(map(str, [30, *rest, 0, -1]))).decks
    assert only(deck.errors).startswith("Line 1: “30” may be a card or a count.")
    (deck,) = read_decks(separator.join(map(str, ["4C", *rest, 0, -1]))).decks
    assert deck.cards == cards_of([30, *rest])


def test_decks_that_each_begin_with_their_size_or_their_number_are_withheld():
    assert not read_decks(clean([30, *SHORT], [40, *A[:40]])).text
    assert not read_decks(clean([1, *SHORT], [2, *A[:40]])).text


@pytest.mark.parametrize("bad", [[], B * 9, [*B[:20], 0, *B[21:]]], ids=["two 0s", "lost 0s", "a stray 0"])
def test_decks_whose_numbers_are_in_doubt_are_withheld(bad):
    first, *others = read_decks(clean(A, bad, SHORT)).decks
    assert (first.cards, {deck.cards for deck in others}) == (cards_of(A), {()})
    assert "number is not certain until line" in only(others[-1].errors)


def test_an_emptied_cell_beside_a_row_number_is_an_error():
    rows = [f"{row},{'' if row == 5 else cell}" for row, cell in enumerate(flat(SHORT), 1)]
    assert only(read_decks(lines(["Row,Card", *rows])).decks[0].errors).startswith("Line 6: A cell is empty")


def test_a_sheet_of_decks_and_cards_gets_its_true_cause():
    with pytest.raises(FormatError, match="first column seems to number the decks"):
        read_decks(lines(["Deck,Card", *(f"{n},{card}" for n, deck in ((1, A), (2, B)) for card in deck)]))


@pytest.mark.parametrize(
    "text", [lines(ENTRIES, "{},00;"), CLEAN.replace("\n", ",checked twice\n", 1)], ids=len
)
def test_decimal_commas_and_a_remark_change_nothing(text):
    assert read_decks(text).text == read_decks(CLEAN).text


def test_a_note_loses_if_it_repeats_a_card_and_is_an_error_if_the_deck_cannot_decide():
    (deck,) = read_decks(clean([1, "2 (3 of hearts)", *range(3, 29)])).decks
    assert (deck.cards, only(deck.warnings)[:7]) == (cards_of(range(1, 29)), "Line 2:")
    (deck,) = read_decks(clean([1, "2 (3 of clubs)", *range(3, 29)])).decks
    assert only(deck.errors).endswith("its note says the 3 of clubs. Correct one of them.")


@pytest.mark.parametrize(
    "endless",
    [
        lambda: chain(map(str, [*A, 0]), cycle("abc")),
        lambda: (f"{n},name {n},{n % 50},{n * 7.5}" for n in count()),
        lambda: (f"{n % 5 + 1},{n % 3}" for n in count()),
        lambda: cycle(["0"]),
    ],
    ids=["letters after a deck", "a table of people", "ratings", "zeros"],
)
def test_another_kind_of_file_is_refused_from_its_first_lines(endless):
    numbering = count(1)
    with pytest.raises(FormatError):
        list(decks.stream_decks(zip(numbering, islice(endless(), 9000), strict=False), [], "hdcs")[1])
    assert next(numbering) <= 1100


def test_one_number_a_line_is_read_as_it_comes():
    endless = zip(count(1), map(str, cycle(chain(A, [0]))), strict=False)
    assert [deck.number for deck in islice(decks.stream_decks(endless, [], "hdcs")[1], 2)] == [1, 2]


def test_which_games_a_deck_can_start():
    whole, short = read_decks(clean(A, A[:51])).decks
    assert all(whole.can_start(rules) == (rules.decks == 1) for rules in GAMES.values())
    assert [short.can_start(GAMES[key]) for key in ("klondike", "freecell")] == [True, False]
