"""Reading a board. Its lines are columns or rows, and where both fit and differ, it is a question."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from games.engine import InvalidPosition, Position, Rules, lay_out
from games.engine.parts import Columns, Pattern
from games.engine.piles import CELL, COLUMN
from games.engine.words import Large, Message, _, together

from ..errors import FormatError, Notice
from .json_boards import json_as_text
from .lines import MAX_LENGTH, UNKNOWN, Board, Line, Order, sort_lines
from .piles import Stacks, position_of
from .rows import as_aligned, is_packed_left, may_be_closed_up

_EITHER = _(
    "These lines could be columns or rows. Begin each column with “:”, or write - in each gap of a row."
)
_CLOSED_UP = _("Nothing shows which columns the short rows belong to. Write - wherever a column has no card.")
_NO_MARKS = _(
    "No card is marked as face down, but these cards cannot all be face up. Write <7H> for one that is face "
    "down, or ?? if you do not know it."
)
_NOT_KNOWN = _(
    "?? stands for a card that is not known. Only odds and hints that do not peek can do without it: for "
    "anything else, name every card."
)


class BoardReading(NamedTuple):
    position: Position
    order: Order | None = None  # None where the lines could be neither columns nor rows
    notes: tuple[Notice, ...] = ()  # what was left out, which is harmless
    doubt: Message | None = None  # why it is not taken unless it is asked for
    unknown: tuple[str, ...] = ()  # where `??` stands: the headings, and "" for the table


class UnsureBoard(FormatError):
    """The text does not settle its reading. Asking for the order of one of `readings` does."""

    def __init__(self, message: Message, readings: Sequence[BoardReading] = ()) -> None:
        super().__init__(message)
        self.readings = readings


def write_board(position: Position) -> str:
    """The whole position as text, face-down cards and stock included."""
    return str(position)


def read_board(text: str, rules: Rules) -> Position:
    """The position that board text describes. Raises FormatError, naming the line, the card or the doubt."""
    return interpret_board(text, rules).position


def interpret_board(
    text: str, rules: Rules, order: Order | None = None, *, fair: bool = False
) -> BoardReading:
    """The one reading of a board, or the one that `order` asks for. Raises FormatError or UnsureBoard.

    Only a `fair` caller, which never looks at a hidden card, is given made-up cards for `??`.
    """
    if len(text) > MAX_LENGTH:
        raise FormatError(
            _("A board takes at most {most} characters. Give one position.", most=Large(MAX_LENGTH))
        )
    if from_json := json_as_text(text, rules):
        try:
            return interpret_board(from_json[0], rules, order, fair=fair)._replace(notes=from_json[1])
        except UnsureBoard:
            raise
        except FormatError as error:
            raise FormatError(error.message) from error  # Its line is not one of the JSON's.
    board = sort_lines(text)
    lines = [*board.headed.items(), *(("", line) for line in board.filled)]
    if not lines:
        raise FormatError(_("There are no cards here. Write a line for each column, such as: 4C 2C 9C 8C QS"))
    unknown = [(name, line) for name, line in lines if UNKNOWN in line.tokens]
    if unknown and not fair:
        raise FormatError(_NOT_KNOWN, unknown[0][1].number)
    readings = [
        each._replace(notes=_notes(board, each, order), unknown=tuple(name for name, _line in unknown))
        for each in _readings(board, rules, order or board.order)
    ]
    # A reading fits best if it is a fresh deal, and next if play could have led to it.
    reachable = [each for each in readings if could_be_reached(each.position)]
    fitting = [each for each in reachable if _is_as_dealt(each.position)] or reachable or readings
    if any(each.position != fitting[0].position for each in fitting):
        raise UnsureBoard(_EITHER, fitting)
    if not order and all(each.doubt for each in fitting):
        raise UnsureBoard(fitting[0].doubt or _EITHER, fitting[:1])
    return fitting[0]


def could_be_reached(position: Position) -> bool:
    """Whether play could have led here, going by the depths of the game's deal."""
    return not position.rules.columns or position.rules.columns.could_be_reached(position)


def _notes(board: Board, reading: BoardReading, asked: Order | None) -> tuple[Notice, ...]:
    notes = [*board.notes, *reading.notes]
    if reading.order is Order.ROWS and not asked:
        notes.append(Notice(_("The lines were read as rows, as the board looks on screen.")))
    if reading.position.orders and not board.shuffles:
        notes.append(Notice(_("The board has no “Shuffle:” lines, so its redeals were shuffled for it.")))
    return tuple(notes)


def _readings(board: Board, rules: Rules, order: Order | None) -> list[BoardReading]:
    lines = board.filled
    if not (board.headed or board.order) and (len(lines) == 1 or len(lines) >= len(rules.deck)):
        deck = [word.card for line in lines for word in line.words()]
        if all(deck) and 2 * len(deck) > len(rules.deck):
            try:
                dealt = lay_out(rules, list(filter(None, deck)))
            except InvalidPosition as error:
                raise FormatError(error.message) from error
            return [BoardReading(dealt, notes=(Notice(_("The cards were read as a deck, and dealt.")),))]
    if pattern := rules.group(Pattern):
        return [BoardReading(position_of(board, rules, _places(board, rules, pattern)))]
    assert rules.columns
    readers = {Order.COLUMNS: _as_columns, Order.ROWS: _as_rows}
    orders = [order] if order else list(Order) if _could_be_rows(board, rules) else [Order.COLUMNS]
    readings, faults = [], []
    for each in orders:
        try:
            readings.append(_with_marks(readers[each](board, rules), rules.columns))
        except FormatError as error:
            faults.append(error)
    if len(readings) > 1 and not readings[0].doubt and _has_blank_columns(board, rules):
        return readings[:1]
    # Lines that make doubtful columns, and have gaps that line up, are rows.
    if len(readings) > 1 and readings[0].doubt and not is_packed_left(readings[1].position.columns):
        return readings[1:]
    if not readings:
        looks_like_rows = lines and len(lines[0].tokens) == len(rules.columns.depths) != len(lines)
        raise faults[-1 if looks_like_rows or any("-" in line.tokens for line in lines) else 0]
    return readings


def _miscounted(cause: Message, board: Board, rules: Rules) -> Message:
    if rules.sample_deal.stock and "Talon" not in board.headed:
        return together([cause, _("The line of the stock begins with “Talon:”.")])
    return cause


def _places(board: Board, rules: Rules, pattern: Pattern) -> Stacks:
    rows = [line.words(gaps=True) for line in board.filled]
    if len(rows) != len(pattern.rows):
        cause = _("{game} has {wanted} rows, not {found}. Write a line for each, top first, with - in a gap.")
        cause = cause.given(game=rules.name, wanted=len(pattern.rows), found=len(rows))
        raise FormatError(_miscounted(cause, board, rules))
    for line, row, places in zip(board.filled, rows, pattern.rows, strict=True):
        if len(row) != len(places):
            cause = _("The places in this row of {game} number {wanted}, not {found}. Write - in a gap.")
            raise FormatError(cause.given(game=rules.name, wanted=len(places), found=len(row)), line.number)
    return [[] if word.is_gap else [word] for word in chain(*rows)]


def _could_be_rows(board: Board, rules: Rules) -> bool:
    """No row is longer than the one above."""
    counts = [len(rules.piles_of[COLUMN]), *map(len, _cards_in_rows(board.filled))]
    return len(counts) > 1 and all(a >= b for a, b in pairwise(counts))


def _has_blank_columns(board: Board, rules: Rules) -> bool:
    """Whether columns are lacking, and blank lines stand among the others, but not between every two."""
    steps = {b - a for a, b in pairwise(place for place, line in enumerate(board.lines) if line.tokens)}
    return len(board.filled) < len(rules.piles_of[COLUMN]) and steps not in ({1}, {2}, set())


def _cards_in_rows(lines: list[Line]) -> Stacks:
    """A ruler of dashes is no row."""
    return list(filter(None, ([word for word in line.words(gaps=True) if not word.is_gap] for line in lines)))


def _as_columns(board: Board, rules: Rules) -> BoardReading:
    """A blank line is an empty column where columns are lacking. Pasting drops those at the end."""
    lines, width = board.filled, len(rules.piles_of[COLUMN])
    if lines and len(lines) < width:
        first, end = board.lines.index(lines[0]), board.lines.index(lines[-1]) + 1
        start = max(0, min(first, end - width))
        lines = board.lines[start : max(end, start + width)]
    stacks = [[] if line.tokens == ["-"] else line.words() for line in lines]
    cause = _("{game} has {wanted} columns, not {found}. Write a line for each, “:” if it is empty.")
    cause = _miscounted(cause.given(game=rules.name, wanted=width, found=len(stacks)), board, rules)
    if len(stacks) > width:
        raise FormatError(cause)
    try:
        position = position_of(board, rules, stacks + [[]] * (width - len(stacks)))
    except FormatError as error:
        if len(stacks) == width or error.line:
            raise
        raise FormatError(together([_("{cause}", cause=error.message), cause])) from error
    is_likely = could_be_reached(position)
    is_plain = board.order or (is_likely and _has_blank_columns(board, rules))
    could_be_rows = not is_plain and _could_be_rows(board, rules)
    # Where removed cards are not listed, a lost line would pass unseen.
    if len(stacks) < width and (
        could_be_rows or not is_likely or (rules.home and not rules.home.keeps_order)
    ):
        return BoardReading(position, Order.COLUMNS, doubt=cause)
    is_sure = is_likely or not could_be_rows
    return BoardReading(position, Order.COLUMNS, doubt=None if is_sure else _EITHER)


def _as_rows(board: Board, rules: Rules) -> BoardReading:
    fresh, lines = rules.sample_deal, [line for line in board.filled if _cards_in_rows([line])]
    rows, depths = _cards_in_rows(lines), list(map(len, fresh.columns))
    dealt = [sum(level < depth for depth in depths) for level in range(max(depths))]
    # A fresh deal may end with the cards for its cells.
    if "Freecells" not in board.headed and list(map(len, rows)) == [*dealt, sum(map(len, fresh.of(CELL)))]:
        board, rows = board._replace(headed=board.headed | {"Freecells": lines.pop()}), rows[:-1]
    stacks = as_aligned(lines, len(depths))
    if is_packed_left(stacks) and list(map(len, rows)) == dealt:
        table: Stacks = [[] for _column in depths]
        for level, row in enumerate(rows):
            for word, column in zip(row, (n for n, depth in enumerate(depths) if level < depth), strict=True):
                table[column].append(word)
        position = position_of(board, rules, table)
        if _is_as_dealt(position):
            return BoardReading(position, Order.ROWS)
    doubt = _CLOSED_UP if may_be_closed_up(lines, stacks) else None
    return BoardReading(position_of(board, rules, stacks), Order.ROWS, doubt=doubt)


def _is_as_dealt(position: Position, *, in_any_order: bool = False) -> bool:
    """Whether every pile is as large as in a fresh deal. Which piles at home are started may vary."""

    def sizes(each: Position) -> list[list[int]]:
        found = [[len(cards) for cards in each.of(part.kind)] for part in each.rules.parts]
        return [sorted(found[0]) if in_any_order else found[0], *map(sorted, found[1:])]

    return sizes(position) == sizes(position.rules.sample_deal)


def _with_marks(reading: BoardReading, columns: Columns) -> BoardReading:
    """A fresh deal needs no marks on its face-down cards, whichever columns it makes the long ones."""
    position, width = reading.position, len(columns.depths)
    if any(position.face_down[:width]) or not columns.hides_cards():
        return reading
    if _is_as_dealt(position):
        down = columns.dealt_down
    elif not columns.top_up or replace(columns, depths=(1,) * width).could_be_reached(position):
        return reading
    elif _is_as_dealt(position, in_any_order=True) and not columns.could_be_reached(position):
        down = tuple(len(cards) - 1 for cards in position.columns)
    else:
        return reading._replace(doubt=reading.doubt or _NO_MARKS)
    return reading._replace(position=replace(position, face_down=(*down, *position.face_down[width:])))
