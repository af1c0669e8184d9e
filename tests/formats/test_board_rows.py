"""A position that is typed in rows reads back the same, or is refused with the cause."""

import random
import re
from itertools import zip_longest

import pytest

from games.engine import HOME, deal, legal_moves, play, rules_for
from games.engine.catalogue import GAMES
from games.formats import FormatError, read_board, read_move, write_board
from games.formats.boards import Order, UnsureBoard, interpret_board
from tests.positions import arranged, rules_id

FREECELL = rules_for("freecell")
WITH_COLUMNS = [rules for rules in GAMES.values() if rules.columns]
STYLES = {
    "spaces": lambda row, width: " ".join(card.ljust(width) for card in row).rstrip(),
    "tens": lambda row, width: " ".join(card.replace("T", "10").rjust(width + 1) for card in row).rstrip(),
    "tabs": lambda row, _: "\t".join(row).rstrip(),
    "commas": lambda row, _: ",".join(row),
    "dashes": lambda row, _: " ".join(card or "-" for card in row),
}


def in_rows(position, style):
    headings = [line for line in write_board(position).splitlines() if ":" in line[1:]]
    columns = [
        [f"<{card.code}>" if place < down else card.code for place, card in enumerate(column)]
        for column, down in zip(position.columns, position.face_down, strict=False)
    ]
    width = 4 if any(position.face_down) else 2
    return "\n".join([*headings, *(STYLES[style](row, width) for row in zip_longest(*columns, fillvalue=""))])


def positions(rules, seed):
    """Positions along a game that favours sending cards home."""
    chance, position = random.Random(seed), deal(rules, seed)
    for count in range(90):
        if count % 18 == 1:
            yield position
        if not (moves := legal_moves(position)):
            return
        position = play(position, chance.choice([move for move in moves if move.target == HOME] or moves))


def endings(seed):
    """The last few cards of FreeCell, where the depth of a column tells nothing."""
    chance = random.Random(seed)
    for top in (9, 10, 11):
        columns = [""] * 8
        for card in chance.sample(FREECELL.deck[4 * top :], 52 - 4 * top):
            columns[chance.randrange(chance.choice([3, 8]))] += f" {card.code}"
        if all(len(column.split()) <= 6 for column in columns):
            yield arranged(FREECELL, *columns, home=(top,) * 4)


def read_back(position, style):
    try:
        found = read_board(in_rows(position, style), position.rules)
    except UnsureBoard:
        return False
    except FormatError as error:
        cause = str(error)
    else:
        assert found == position, in_rows(position, style)
        return True
    assert "rows" in cause or "Write -" in cause
    return False


@pytest.mark.parametrize("rules", WITH_COLUMNS, ids=rules_id)
def test_a_game_under_way(rules):
    for style in STYLES:
        for position in positions(rules, len(style)):
            read_back(position, style)
        assert read_back(deal(rules, 1), style) or len(set(rules.columns.depths)) == 1
        if style in ("commas", "dashes"):
            for position in positions(rules, len(style)):
                assert interpret_board(in_rows(position, style), rules, Order.ROWS).position == position


@pytest.mark.parametrize("style", STYLES)
def test_an_ending(style):
    read = [read_back(position, style) for seed in range(40) for position in endings(seed)]
    assert sum(read) > len(read) / 2


def test_our_own_text_is_never_taken_for_rows():
    ending = arranged(FREECELL, "KS QH", "KH QS", "KC", "KD", "QC", "QD", "JS", "JH", home=(11, 11, 10, 10))
    for position in (ending, *(position for seed in range(40) for position in endings(seed))):
        assert read_board(write_board(position), FREECELL) == position


def test_where_both_fit_it_asks_and_can_be_told():
    text = "Foundations: H-J C-J D-Q S-Q\nKH QC KS\nKC QH\nKD"
    with pytest.raises(UnsureBoard, match="could be columns or rows") as question:
        read_board(text, FREECELL)
    read = {order: interpret_board(text, FREECELL, order) for order in Order}
    assert [each.position for each in question.value.readings] == [each.position for each in read.values()]
    assert str(read[Order.COLUMNS].position.columns[0]) == "(KH, QC, KS)"
    assert str(read[Order.ROWS].position.columns[0]) == "(KH, KC, KD)"


def test_short_rows_with_no_gap_to_show_their_columns_are_a_question():
    start = deal(FREECELL, 1)
    position = play(start, read_move("1a", start))
    closed_up = "\n".join(line.strip() for line in in_rows(position, "spaces").splitlines())
    with pytest.raises(UnsureBoard, match="which columns the short rows belong to"):
        read_board(closed_up, FREECELL)


def test_a_fresh_staircase_may_be_closed_up():
    start = deal(GAMES["klondike"], 1)
    text = "\n".join(" ".join(line.split()) for line in in_rows(start, "spaces").splitlines())
    assert read_board(text, start.rules) == read_board(re.sub("[<>]", "", text), start.rules) == start


def test_a_stray_blank_line_does_not_turn_seven_rows_into_eight_columns():
    first, *rest = in_rows(deal(FREECELL, 617), "commas").splitlines()
    assert read_board("\n".join([first, ",,,,,,,", *rest]), FREECELL) == deal(FREECELL, 617)
