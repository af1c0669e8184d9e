import json
import re
from dataclasses import replace

import pytest

from games.engine import HOME, TURN, Kind, deal, play, rules_for, shuffled
from games.engine.catalogue import GAMES
from games.engine.piles import STOCK
from games.engine.text import codes
from games.formats import FormatError, decode, read_board, read_move, write_board
from games.formats.boards import Order, UnsureBoard, interpret_board
from tests.positions import EVERY_RULES, arranged, cards, changed, random_walk, rules_id

FREECELL, KLONDIKE, THIEVES = map(rules_for, ("freecell", "klondike", "forty-thieves"))
FRESH = write_board(deal(FREECELL, 1))
LATE = arranged(FREECELL, "", "KH QC", "", "KC QH", "KS", home=(11, 12, 11, 11))
LATE = changed(LATE, {FREECELL.named["b"]: cards("KD"), FREECELL.named["d"]: cards("QS")})
LATE_TEXT = "Foundations: H-J C-J D-Q S-J\nFreecells: - KD - QS\n:\nKH QC\n:\nKC QH\nKS\n:\n:\n:\n"


def test_a_won_game_survives():
    won = arranged(THIEVES, home=(13,) * 8)
    assert read_board(write_board(won), THIEVES) == won


def test_what_is_written():
    assert write_board(LATE) == LATE_TEXT
    assert FRESH.startswith("JD KD 2S 4C 3S 6D 6S\n2D KC KS 5C TD 8S 9C\n")
    klondike = arranged(rules_for("klondike", passes=3), "7H 2C | 9S", stock="AS 2S", waste="3S 4S")
    assert write_board(klondike).startswith("Talon: AS 2S\nWaste: 3S 4S\nPasses: 3\n<7H> <2C> 9S\n:\n")
    thieves = arranged(THIEVES, home=(1, 2, 3, 4, 5, 6, 7, 10))
    assert write_board(thieves).startswith("Foundations: H-3 H-7 C-A C-5 D-2 D-6 S-4 S-T\n")


def test_the_stock_is_drawn_from_its_first_card():
    text = write_board(deal(KLONDIKE, 1))
    assert play(read_board(text, KLONDIKE), TURN).waste == cards(text.split()[1])


LATE_FORMS = {
    "short headings": LATE_TEXT.replace("Foundations", "Founds").replace("Freecells", "FC"),
    "lower case": LATE_TEXT.lower(),
    "leading colons": re.sub("(?m)^K", ": K", LATE_TEXT),
    "blank for empty": re.sub("(?m)^:", "", LATE_TEXT),
    "blank, and trimmed": re.sub("(?m)^:", "", LATE_TEXT).strip(),
    "double spaced": LATE_TEXT.replace("\n", "\n\n"),
    "title and comments": "My game, as saved\n\n" + LATE_TEXT.replace("KS\n", "KS # next\n# then\n"),
    "cards for foundations": LATE_TEXT.replace("H-J C-J D-Q S-J", "J♠ QD jack of clubs H-11"),
    "spreadsheet": "".join(f'"{line}",,\r\n'.replace(" ", '","') for line in LATE_TEXT.splitlines()),
    "headings last": "\n".join(LATE_TEXT.splitlines()[2:] + LATE_TEXT.splitlines()[:2]),
}


@pytest.mark.parametrize("form", LATE_FORMS)
def test_a_game_under_way_written_another_way(form):
    assert read_board(LATE_FORMS[form], FREECELL) == LATE


@pytest.mark.parametrize(
    "text",
    [
        FRESH.replace("T", "10"),
        FRESH.translate(str.maketrans("CDHS", "♣♦♥♠", " ")),
        f"\n\nFreeCell deal 1\nFoundations: H-0 C-0 D-0 S-0\nFreecells:\n\n{FRESH}\n\n",
    ],
    ids=["ten", "symbols run together", "empty headings"],
)
def test_a_fresh_deal_written_another_way(text):
    assert read_board(text, FREECELL) == deal(FREECELL, 1)


def test_eight_offs_last_row_goes_to_the_cells():
    rules, codes = rules_for("eight-off"), [card.code for card in shuffled(7)]
    text = "\n".join(" ".join(codes[start : start + 8]) for start in range(0, 52, 8))
    assert read_board(text, rules) == deal(rules, 7)


def test_a_fresh_klondike_deal_needs_no_marks():
    assert read_board(re.sub("[<>]", "", write_board(deal(KLONDIKE, 1))), KLONDIKE) == deal(KLONDIKE, 1)


@pytest.mark.parametrize(("line", "redeals"), [("Passes: 2\n", 1), ("Passes: 1 left\n", 0), ("", 2)])
def test_passes_count_the_present_one(line, redeals):
    assert (
        read_board(line + write_board(deal(KLONDIKE, 1)), rules_for("klondike", passes=3)).redeals == redeals
    )


KLONDIKE_TEXT = write_board(deal(KLONDIKE, 1))


@pytest.mark.parametrize(
    ("text", "rules", "message"),
    [
        ("", FREECELL, "There are no cards here."),
        (FRESH.replace("JD ", ""), FREECELL, "The jack of diamonds is missing."),
        (
            FRESH.replace("JD", "KD"),
            FREECELL,
            "The king of diamonds appears 2 times. The jack of diamonds is",
        ),
        (FRESH.replace("KC", "KX"), FREECELL, "Line 2: “KX” is not a card."),
        (FRESH.replace("KC", "kings"), FREECELL, "Line 2: “kings” is not a card."),
        (FRESH.replace("\n", " ", 1), FREECELL, "FreeCell has 8 columns, not 7."),
        (FRESH.replace(" ", "\n", 1), FREECELL, "FreeCell has 8 columns, not 9."),
        (FRESH.replace("6S\n", ""), FREECELL, "The 6 of spades is missing. FreeCell has 8 columns, not 7."),
        (FRESH.replace("JD", "<JD>"), FREECELL, "FreeCell has no face-down cards"),
        (
            FRESH.replace("JD", "") + "Talon: JD",
            FREECELL,
            "Line 9: A board of FreeCell has no “Talon:” line.",
        ),
        (LATE_TEXT, rules_for("freecell", cells=1), "Line 2: This line holds 2 cards, but this game of"),
        (LATE_TEXT.replace("- KD", "x KD"), FREECELL, "Line 2: “x” is not a card."),
        (LATE_TEXT.replace("H-J", "H-14"), FREECELL, "Line 1: “H-14” is not a foundation."),
        (LATE_TEXT.replace("C-J", "H-J"), FREECELL, "Line 1: “H-J” is one foundation too many for its suit."),
        (LATE_TEXT * 2, FREECELL, "Line 11: This is a second “Foundations:” line."),
        (KLONDIKE_TEXT.replace("<2D> 5H", "2D <5H>"), KLONDIKE, "Line 4: “5H” is face down, but"),
        (KLONDIKE_TEXT.replace("5H", "<5H>"), KLONDIKE, "The top card of column 2 must be face up."),
        ("Passes: 3\n" + KLONDIKE_TEXT, KLONDIKE, "Line 1: “Passes:” cannot be “3”"),
        ("Passes: 4\n" + KLONDIKE_TEXT, rules_for("klondike", passes=3), "Line 1: “Passes:” cannot be"),
        ("Passes: 0\n" + KLONDIKE_TEXT, rules_for("klondike", passes=3), "Line 1: “Passes:” cannot be"),
        (FRESH * 200, FREECELL, "A board takes at most 20,000 characters."),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 80 else "",
)
def test_a_bad_board_is_refused_with_its_cause(text, rules, message):
    with pytest.raises(FormatError) as refusal:
        read_board(text, rules)
    assert str(refusal.value).startswith(message)


PYRAMID, PEAKS, SPIDER = rules_for("pyramid"), rules_for("tripeaks"), rules_for("spider", suits=2)


def test_a_pattern_is_written_in_rows_with_a_dash_for_each_card_that_has_gone():
    start = deal(PYRAMID, 1)
    lines = write_board(play(start, read_move("QH+AS", start))).splitlines()
    assert lines[1:5] == ["Waste:", "Passes: 3", "JD", "2D 9H"]
    assert lines[-1] == "- AH 3C 4C 5C TS -"


def test_a_pattern_needs_no_marks_and_may_be_indented():
    for position, _, _ in random_walk(PEAKS, 1, 40):
        assert read_board(re.sub("[<>]", " ", write_board(position)), PEAKS) == position


def test_spiders_finished_runs_are_listed_by_their_kings():
    position = arranged(SPIDER, home=(0, 0, 13, 26), fill=True)
    text = write_board(position)
    assert text.startswith("Foundations: H-K S-K S-K\nTalon:\n")
    assert interpret_board(text, SPIDER, Order.COLUMNS).position == position
    with pytest.raises(FormatError, match="“H-5” is not a finished run"):
        read_board(text.replace("H-K", "H-5"), SPIDER)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2D 9H", "2D", "Line 5: The places in this row of Pyramid number 2, not 1."),
        ("JD\n", "", "Pyramid has 7 rows, not 6."),
        ("2D 9H", "- 9H", "A card has gone from row 2"),
        ("Waste:", "Foundations: H-A", "Line 2: “H-A” is not a card."),
    ],
)
def test_a_bad_pattern_is_refused_with_its_cause(old, new, message):
    with pytest.raises(FormatError, match=message):
        read_board(write_board(deal(PYRAMID, 1)).replace(old, new), PYRAMID)


@pytest.mark.parametrize("rules", EVERY_RULES, ids=rules_id)
@pytest.mark.parametrize("separator", [" ", "\n"])
def test_a_deck_in_dealing_order_is_dealt(rules, separator):
    read = read_board(separator.join(card.code for card in shuffled(9, rules.decks)), rules)
    assert read.piles == deal(rules, 9).piles


@pytest.mark.parametrize("label", ["Column {}: ", "col {} ", "{}. ", "Pile {},", "{}: "])
def test_labelled_columns_must_be_in_order(label):
    lines = [label.format(number) + line for number, line in enumerate(FRESH.splitlines(), 1)]
    assert read_board("\n".join(lines), FREECELL) == deal(FREECELL, 1)
    with pytest.raises(FormatError, match="Line 2: This line is numbered 3, but 2 comes next"):
        read_board("\n".join([lines[0], lines[2], lines[1], *lines[3:]]), FREECELL)


def test_json_has_its_stock_reversed_and_face_down_cards_in_lower_case():
    position = list(random_walk(KLONDIKE, 4, 200))[-1][0]
    piles = [
        [card.code.lower() if place < down else card.code for place, card in enumerate(column)]
        for column, down in zip(position.columns, position.face_down, strict=False)
    ]
    named = {"stock": position.stock[::-1], "waste": position.waste}
    named["foundations"] = [card for cards in position.of(Kind.FOUNDATION) for card in cards]
    board = {"tableau piles": piles, "seed": 4} | {key: list(map(repr, held)) for key, held in named.items()}
    reading = interpret_board(json.dumps(board), KLONDIKE)
    assert reading.position == position
    assert "“seed” is no part of a board" in str(reading.notes[0])


def test_a_title_is_named():
    assert list(map(str, interpret_board("My game\n" + FRESH, FREECELL).notes)) == [
        "Line 1: “My game” was taken for a title, and left out."
    ]


def test_boards_of_other_programs(shared_data):
    def read(name, rules=FREECELL):
        return read_board(decode((shared_data / "misread" / f"{name}.board").read_bytes()), rules)

    four_suits = rules_for("spider", suits=4)
    assert read("labels-1") == read("json-1") == deal(FREECELL, 5)
    assert read("talon-arrows-1", KLONDIKE) == read("json-2", KLONDIKE) == deal(KLONDIKE, 5)
    assert read("one-line-1") == deal(FREECELL, 9)
    for name, rules in (("rows-1", FREECELL), ("rows-2", FREECELL), ("staircase-1", KLONDIKE)):
        assert read(name, rules) == read(f"{name}.right", rules)
    assert read("spider-long-columns-1", four_suits) == read("spider-long-columns-1.right", four_suits)
    with pytest.raises(FormatError, match="Talon:"):
        read("pyramid-bare-stock-1", PYRAMID)
    with pytest.raises(FormatError, match=r"\?\?"):
        read("tripeaks-unknown-1", PEAKS)
    assert len(read("spider-spaces-1", rules_for("spider")).stock) == 10
    assert not read("spider-dead-end-1", four_suits).stock
    with pytest.raises(FormatError, match="with -p"):
        read("fc-display-1")


def test_the_reference_boards(shared_data):
    def read(name):
        return read_board(decode((shared_data / "boards" / f"{name}.board").read_bytes()), FREECELL)

    assert read("617-as-seen-on-screen") == deal(FREECELL, 617)
    assert read("24-with-no-trailing-newline") == deal(FREECELL, 24)
    assert [len(column) for column in read("24-mid").columns] == [3, 2, 0, 6, 7, 1, 1, 1]
    assert [len(column) for column in read("24-mid-with-colons").columns] == [6, 3, 7, 7, 6, 6, 0, 6]
    with pytest.raises(FormatError, match="Line 8: “d”"):
        read("24-with-stray-d-char")


@pytest.mark.parametrize("rules", GAMES.values(), ids=rules_id)
def test_a_fresh_deal_may_leave_out_what_follows_from_the_rest(rules):
    start = deal(rules, 7)
    text = re.sub("(?m)^(Base|Foundations|Passes|Redeals|Shuffle):.*\n|[<>]", "", write_board(start))
    read = interpret_board(text, rules, Order.COLUMNS).position
    assert replace(read, orders=start.orders) == start


def test_a_game_under_way_must_mark_its_face_down_cards():
    text = re.sub("[<>]", "", write_board(play(deal(KLONDIKE, 1), TURN)))
    with pytest.raises(UnsureBoard, match="No card is marked as face down"):
        read_board(text, KLONDIKE)


def test_a_fresh_deal_may_have_other_columns_long():
    talon, *columns = write_board(deal(SPIDER, 2)).splitlines()
    text = "\n".join([talon, *(columns[n] for n in (0, 4, 5, 1, 6, 7, 2, 8, 9, 3))])
    assert read_board(re.sub("[<>]", "", text), SPIDER) == read_board(text, SPIDER)


def as_seen(position):
    """Board text with ?? for each hidden card, and a list of any removed cards."""
    rules, text = position.rules, re.sub("<..>", "??", write_board(position))
    shown = [card.code for card in position.face_up(STOCK)] if position.stock else []
    text = re.sub(
        "Talon:.*", " ".join(["Talon:", *shown, *["??"] * (len(position.stock) - len(shown))]), text
    )
    if rules.home and not rules.home.keeps_order:
        text += f"Removed: {codes(position.cards(HOME))}\n"
    return text


def in_view(position):
    return position.face_down, [
        (len(position.cards(pile)), position.face_up(pile)) for pile in position.rules.index
    ]


@pytest.mark.parametrize(
    "rules", [each for each in GAMES.values() if "??" in as_seen(deal(each, 1))], ids=rules_id
)
def test_only_a_fair_reader_is_given_a_board_with_unknown_cards(rules):
    for position, _, _ in list(random_walk(rules, 5, 12))[::4]:
        if "??" in (text := as_seen(position)):
            read = interpret_board(text, rules, Order.COLUMNS, fair=True)
            assert read.unknown
            assert in_view(read.position) == in_view(position)
            with pytest.raises(FormatError, match=r"^Line \d+: \?\? stands for a card that is not known"):
                read_board(text, rules)


@pytest.mark.parametrize(
    ("rules", "old", "new", "message"),
    [
        (
            KLONDIKE,
            "Talon: ??",
            "Talon:",
            "The board has 44 of ??, but the cards that it does not name number 45.",
        ),
        (KLONDIKE, "5H", "??", "The top card of column 2 must be face up."),
        (KLONDIKE, "?? ??\nWaste:", "??\nWaste: ??", "Name the cards that show in the waste."),
        (KLONDIKE, "5H", "JD", "The jack of diamonds appears 2 times."),
        (PYRAMID, "Passes: 3", "Passes: 2", "After the first pass, the stock has been seen."),
        (PYRAMID, "QH", "-", "list the cards that have gone"),
    ],
)
def test_unknown_cards_must_be_hidden_and_as_many_as_are_not_named(rules, old, new, message):
    with pytest.raises(FormatError, match=re.escape(message)):
        interpret_board(as_seen(deal(rules, 1)).replace(old, new, 1), rules, fair=True)
