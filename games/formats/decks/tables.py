"""Putting the cells of rows in order: across the lines, or down the columns."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from games.engine.words import _

from ..errors import FormatError
from .cells import EMPTY, END_OF_DECK, END_OF_FILE, NO_DECK, PADDED_END, Cell, Row
from .cutting import Entry
from .deck import FEWEST_CARDS

MAX_CELLS = 2_400_000
_MOST_COLUMNS, _FIRST_ROWS = 50_000, 1000
_END, _STOP = Cell("0", END_OF_DECK), Cell("-1", END_OF_FILE)
_ODD_LINE = Cell("", doubt=_("The line has more or fewer cards than the others. Give each line as many."))


def one_column(rows: Iterable[Row]) -> Iterator[Entry]:
    for line, cells in rows:
        if len(cells) > 1 and not any(cell.is_end for cell in cells):
            yield line, _ODD_LINE
        for cell in cells:
            yield line, cell


class Table:
    """A file with several numbers a line. Where it has no 0, each long line or column is a deck."""

    def __init__(self, rows: Iterable[Row], *, by_spaces: bool) -> None:
        self.by_spaces, self.lines = by_spaces, array("I")
        self.rows: list[Sequence[Cell]] = []
        self.uneven_line: int | None = None  # where the columns were lost track of
        size = 0
        for line, cells in rows:
            self.lines.append(line)
            self.rows.append(cells)
            if (size := size + len(cells)) > MAX_CELLS:
                cause = _(
                    "A table may hold {most:,} cells. Split it, or write one number a line.", most=MAX_CELLS
                )
                raise FormatError(cause)
            if len(self.rows) == _FIRST_ROWS and not _could_be_decks(self.rows):
                raise FormatError(NO_DECK)
        self.width = max(map(len, self.rows))
        self.has_zeros = any(cell.number == END_OF_DECK for cells in self.rows for cell in cells)
        self.has_columns = self.width <= _MOST_COLUMNS and sum(len(cells) > 1 for cells in self.rows) > 1
        first = next((n for n, cells in enumerate(self.rows) if any(cell.is_data for cell in cells)), 0)
        start = max((n + 1 for n in range(first) if self.rows[n][0].is_title), default=0)
        last = max((n for n, cells in enumerate(self.rows) if not cells[0].is_title), default=0)
        self.body = range(start, last + 1)  # the rows between the titles and the footers

    def across(self) -> Iterator[Entry]:
        line_is_deck = self.width >= FEWEST_CARDS and not self.has_zeros
        # The lines that must be full: those after which their deck goes on.
        runs_on = any(a.is_end and b.card for cells in self.rows[:_FIRST_ROWS] for a, b in pairwise(cells))
        inner = [
            index
            for index, (cells, below) in enumerate(pairwise(self.rows))
            if not (
                line_is_deck or cells[0].is_title or below[0].is_title or (cells[-1].is_end and not runs_on)
            )
            and not (below[0].is_end and len(cells) < self.width)
        ]
        widths = Counter(len(self.rows[index]) for index in inner)
        usual = max(widths, key=lambda width: (widths[width], width), default=0)
        odd = {index for index in inner if len(self.rows[index]) != usual}
        if len(odd) > max(1, len(inner) // 5):
            odd = set()
        for index, (line, cells) in enumerate(zip(self.lines, self.rows, strict=True)):
            for cell in cells:
                yield line, cell
            if index in odd or (cells[-1] is PADDED_END and len(cells) + 1 == usual):
                yield line, _ODD_LINE
            if line_is_deck and len(cells) > 1 and not cells[-1].is_end:
                yield line, _END

    def down(self) -> Iterator[Entry]:
        body, columns = self.body, self.columns
        column_is_deck = len(body) >= FEWEST_CARDS and not self.has_zeros
        all_end = column_is_deck or all(cells[-1].is_end for _rows, cells in columns)
        stop = []
        yield from ((self.lines[index], self.rows[index][0]) for index in range(body.start))
        for indexes, cells in columns:
            size, foot = len(cells), indexes[-1]
            # Any column may end as a file does.
            if cells[-1].number == END_OF_FILE and (column_is_deck or (size > 1 and cells[-2].is_end)):
                size, stop = size - 1, [(self.lines[foot], _STOP)]
            yield from zip(map(self.lines.__getitem__, indexes[:size]), cells, strict=False)
            is_short = foot + 1 == body[-1] if cells[-1].is_end else foot < body[-1]
            if column_is_deck:
                yield self.lines[foot], _END
            elif is_short and not all_end and cells is not columns[-1][1]:
                yield self.lines[foot + 1], EMPTY
        yield from stop
        yield from ((self.lines[index], self.rows[index][0]) for index in range(body.stop, len(self.rows)))

    @cached_property
    def columns(self) -> list[tuple["array[int]", list[Cell]]]:
        """Each column's cells, with the rows that they came from; none if they cannot be told apart."""
        body = self.body
        columns: list[tuple[array[int], list[Cell]]] = [(array("I"), []) for _place in range(self.width)]
        live: list[tuple[array[int], list[Cell]]] = []
        for index in body:
            row = self.rows[index]
            if row[0].is_title:
                continue
            if self.by_spaces:
                # Spaces keep no place for a column, so only those that have ended may drop out.
                row = [cell for cell in row if cell is not EMPTY]
                live = live or columns[: len(row)]
                is_foot = index == body[-1] and all(cell.is_data for cell in row)
                if is_foot and all(cell.is_end for cell in row[len(live) :]):
                    live += live[-1:] * len(row[len(live) :])
                if len(row) != len(live):
                    ends = [cells[-1].number for _rows, cells in live]
                    ended = [n for n, end in enumerate(ends) if end in (END_OF_DECK, END_OF_FILE)]
                    stopped = [n for n in ended if ends[n] == END_OF_FILE]
                    if row and row[-1].number == END_OF_FILE and ends[-1] == END_OF_DECK:
                        ended.pop()  # the -1 is the last column's
                    fits = [gone for gone in (stopped, ended) if len(gone) == len(live) - len(row)]
                    if not fits:
                        self.uneven_line = self.lines[index]
                        return []
                    live = [live[n] for n in sorted(set(range(len(live))).difference(fits[0]))]
            for (indexes, cells), cell in zip(live or columns, row, strict=False):
                if cell is not EMPTY:
                    if (above := indexes[-1] + 1 if cells else body[0]) < index:
                        indexes.append(above)
                        cells.append(EMPTY)
                    indexes.append(index)
                    cells.append(cell)
        return [column for column in columns if column[1]]


def _could_be_decks(rows: list[Sequence[Cell]]) -> bool:
    cells = [cell for row in rows for cell in row[:60] if cell.text and not cell.is_title]
    cards = [cell.card for cell in cells if cell.card is not None]
    has_ends = any(cell.is_end for cell in cells) or max(map(len, rows)) >= FEWEST_CARDS
    return has_ends and 3 * len(cards) >= 2 * len(cells) and len(set(cards)) > FEWEST_CARDS // 2
