"""Reading a board, and deciding whether its lines are columns or rows."""

from itertools import pairwise
from typing import NamedTuple

from games.engine import InvalidPosition, Position, Rules, lay_out
from games.engine.options import counted
from games.engine.parts import Pattern

from ..errors import FormatError, Notice
from .headings import Sheet, without_columns
from .json_boards import is_json, json_as_text
from .lines import MAX_LENGTH, Board, Line, Order, Word, sort_lines
from .rows import Stacks, as_aligned, as_dealt, has_inner_gaps, shows_gaps, with_cells_marked

READ_AS = {
    Order.COLUMNS: Notice("Each line was read as a column, buried card first."),
    Order.ROWS: Notice("The lines were read as rows, as the board looks on screen."),
}
_EITHER = "These lines could be columns or rows, and the two give different boards."
_CLOSED_UP = "These lines look like rows, but nothing shows which columns the short rows belong to."


class BoardReading(NamedTuple):
    position: Position
    order: Order | None = None  # None where the lines could be neither columns nor rows
    notes: tuple[Notice, ...] = ()  # what was chosen, and what was left out
    doubt: str = ""  # set where another reading fits as well


def read_board(text: str, rules: Rules) -> Position:
    """The position that board text describes. Raises FormatError, naming the line, the card or the doubt."""
    reading = interpret_board(text, rules)
    if reading.doubt:
        raise FormatError(f"{reading.doubt} Begin each column with “:”, or write - in each gap of a row.")
    return reading.position


def interpret_board(text: str, rules: Rules, order: Order | None = None) -> BoardReading:
    """The likeliest reading of a board, or the one that `order` asks for. Raises FormatError."""
    if len(text) > MAX_LENGTH:
        raise FormatError(f"A board takes at most {MAX_LENGTH:,} characters. Give one position.")
    if is_json(text):
        text, notes = json_as_text(text, rules)
        try:
            return BoardReading(interpret_board(text, rules).position, notes=tuple(notes))
        except FormatError as error:
            # Its line is not one of the JSON's.
            raise FormatError(error.cause) from error
    board = sort_lines(text)
    if not board.filled and not board.headed:
        raise FormatError("There are no cards here. Write a line for each column, such as: 4C 2C 9C 8C QS")
    rest = without_columns(board.headed, rules)
    if dealt := _in_dealing_order(board, rules):
        reading = BoardReading(dealt, notes=(Notice("The cards were read as a deck, and dealt row by row."),))
    elif pattern := rules.group(Pattern):
        reading = BoardReading(_pattern(board.filled, rest, pattern))
    elif order := order or board.order:
        position = _columns(board, rest) if order is Order.COLUMNS else _rows(board.filled, rest)[0]
        reading = BoardReading(position, order)
    else:
        reading = _columns_or_rows(board, rest)
    return reading._replace(notes=(*board.notes, *reading.notes))


def _in_dealing_order(board: Board, rules: Rules) -> Position | None:
    """A whole deck on one line, or one card to a line."""
    lines, size = board.filled, 52 * rules.decks
    if board.headed or board.order or not (len(lines) == 1 or len(lines) >= size):
        return None
    cards = [card for line in lines for card in line.cards()]
    try:
        return lay_out(rules, cards) if 2 * len(cards) > size else None
    except InvalidPosition as error:
        raise FormatError(str(error)) from error


def _pattern(lines: list[Line], rest: Sheet, pattern: Pattern) -> Position:
    rules, rows = rest.rules, [line.words(gaps=True) for line in lines]
    if len(rows) != len(pattern.rows):
        cause = f"{rules.name} has {len(pattern.rows)} rows, not {len(rows)}."
        raise FormatError(f"{cause} Write a line for each, top first, with - for a card that has gone.")
    for line, row, places in zip(lines, rows, pattern.rows, strict=True):
        if len(row) != len(places):
            cause = f"This row has {counted(len(places), 'place')} in {rules.name}, not {len(row)}."
            raise FormatError(f"{cause} Write - for a card that has gone.", line.number)
    position = _with_stacks(rest, [[word] if word.card else [] for row in rows for word in row])
    if not any(position.face_down):
        covered = (any(position.columns[pile.slot] for pile in spot.covered_by) for spot in pattern.pattern)
        hidden = (int(pattern.covered_down and each) for each in covered)
        position = position._replace(face_down=tuple(hidden))
    return _valid(position)


def _columns_or_rows(board: Board, rest: Sheet) -> BoardReading:
    """Choose by what play could have led to. Where that does not tell, the reading carries a doubt."""
    lines, width = board.filled, len(_depths(rest.rules))
    rows = [line.words(gaps=True) for line in lines]
    counts = [sum(bool(word.card) for word in row) for row in rows]
    has_marks = sum(counts) < sum(map(len, rows))
    could_be_rows = max(counts, default=0) <= width and all(a >= b for a, b in pairwise(counts))
    if not could_be_rows or not lines or _blank_lines_are_columns(board, width):
        return BoardReading(_columns(board, rest), Order.COLUMNS)
    try:
        down, fault = _columns(board, rest), None
    except FormatError as error:
        down, fault = None, error
    try:
        across, is_placed = _rows(lines, rest)
    except FormatError as error:
        if not down:
            raise error if has_marks or counts[0] == width or not fault else fault from None
        is_sure = len(lines) == width and _could_be_reached(down)
        return BoardReading(down, Order.COLUMNS, doubt="" if is_sure else f"{_EITHER} As rows: {error}")
    rows_fit = _could_be_reached(across)
    if down and (down == across or (_could_be_reached(down) and not rows_fit)):
        is_fresh = tuple(counts) == _depths(rest.rules)
        return BoardReading(down, Order.COLUMNS, () if is_fresh else (READ_AS[Order.COLUMNS],))
    if down and not (rows_fit and (is_placed or not _could_be_reached(down))):
        return BoardReading(down, Order.COLUMNS, doubt=_EITHER)
    if fault and not (rows_fit or is_placed):
        raise fault
    return BoardReading(across, Order.ROWS, (READ_AS[Order.ROWS],), "" if is_placed else _CLOSED_UP)


def _blank_lines_are_columns(board: Board, width: int) -> bool:
    """Rows have no blank lines between them, unless the whole text is double spaced."""
    filled = [index for index, line in enumerate(board.lines) if not line.is_blank]
    steps = {b - a for a, b in pairwise(filled)}
    if steps == {2}:
        return len(filled) < width == len(board.lines)
    return len(filled) < width and (bool(steps - {1}) or len(filled) + 1 < width == len(board.lines))


def _depths(rules: Rules) -> tuple[int, ...]:
    return tuple(map(len, rules.sample_deal.of(rules.tableau.kind)))


def _dealt_down(rules: Rules) -> tuple[int, ...]:
    return rules.sample_deal.face_down[rules.slices[rules.tableau.kind]]


def _could_be_reached(position: Position) -> bool:
    return bool(position.rules.columns and position.rules.columns.could_be_reached(position))


def _columns(board: Board, rest: Sheet) -> Position:
    """A blank line is a column only where the count of columns calls for it."""
    lines, filled, width = board.lines, board.filled, len(_depths(rest.rules))
    if len(filled) < width:
        first, end = (lines.index(filled[0]), lines.index(filled[-1]) + 1) if filled else (0, 0)
        start = max(0, min(first, end - width))
        filled = lines[start : max(end, start + width)]
        # Pasting drops blank lines at the end, so a game under way may lack its last empty columns.
        filled += [Line()] * (width - len(filled) if board.headed else 0)
    stacks = [_checked(line.words(), line.number) for line in filled]
    if len(stacks) == width:
        return _valid(_with_stacks(rest, stacks))
    cause = f"{rest.rules.name} has {width} columns, not {len(stacks)}."
    cause += " Write a line for each, “:” if it is empty."
    # A missing card is often why the lines do not add up, so it is still named.
    heap = [word._replace(face_down=False) for stack in stacks for word in stack]
    try:
        _with_stacks(rest, [heap, *[[] for _ in range(width - 1)]]).position  # noqa: B018
    except InvalidPosition as error:
        cause = f"{error} {cause}"
    raise FormatError(cause)


def _rows(lines: list[Line], rest: Sheet) -> tuple[Position, bool]:
    """The position, and whether the text shows which column each card is in."""
    rules = rest.rules
    lines = with_cells_marked(lines, len(_depths(rules)))
    rows = [[word for word in line.words(gaps=True) if word.card] for line in lines]
    # A ruler of dashes holds no card.
    lines, rows = [line for line, row in zip(lines, rows, strict=True) if row], list(filter(None, rows))
    fresh = None if any(rest.foundations) or has_inner_gaps(lines) else _fresh_rows(rows, rest)
    try:
        stacks = as_aligned(lines, len(_depths(rules)))
        position = _valid(_with_stacks(rest, list(map(_checked, stacks))))
    except FormatError:
        if not fresh:
            raise
        return _valid(fresh), True
    is_placed = shows_gaps(lines, stacks)
    if fresh and not (is_placed and _could_be_reached(position)):
        return _valid(fresh), True
    return position, is_placed


def _fresh_rows(rows: list[list[Word]], rest: Sheet) -> Sheet | None:
    """The rows as a fresh deal, if they have its shape. A last row may hold the cards for the cells."""
    rules = rest.rules
    spare = 0 if rules.stock else len(rules.deck) - sum(_depths(rules))
    if spare and not any(rest.cells) and rows and len(rows[-1]) == spare:
        rest = rest._replace(cells=(*(word.card for word in rows[-1]), *rest.cells[spare:]))
        rows = rows[:-1]
    stacks = as_dealt(rows, _depths(rules))
    if not stacks or any(a.face_down < b.face_down for stack in stacks for a, b in pairwise(stack)):
        return None
    position = _with_stacks(rest, stacks)
    return position if position.face_down == _dealt_down(rules) or rest.waste else None


def _checked(stack: list[Word], line: int | None = None) -> list[Word]:
    for beneath, word in pairwise(stack):
        if word.card and word.face_down and not beneath.face_down:
            raise FormatError(f"The {word.card.name} is face down, but lies on a face-up card.", line)
    return stack


def _with_stacks(rest: Sheet, stacks: Stacks) -> Sheet:
    """A fresh deal needs no marks on its face-down cards."""
    rules = rest.rules
    columns = tuple(tuple(word.card for word in stack if word.card) for stack in stacks)
    face_down = tuple(sum(word.face_down for word in stack) for stack in stacks)
    if tuple(map(len, columns)) == _depths(rules) and not any((*face_down, *rest.foundations, *rest.waste)):
        face_down = _dealt_down(rules)
    return rest._replace(columns=columns, face_down=face_down)


def _valid(position: Sheet) -> Position:
    try:
        return position.position
    except InvalidPosition as error:
        raise FormatError(str(error)) from error
