"""Putting the cells of rows in order: across the lines, or down the columns."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, pairwise, repeat, zip_longest

from games.engine.words import Large, _

from ..errors import FormatError
from .cells import EMPTY, END_OF_DECK, END_OF_FILE, Cell, Entry
from .deck import FEWEST_CARDS
from .rows import PADDED_END, Row, trimmed

MAX_CELLS = 2_400_000
Strips = Sequence[Sequence[Cell]]
_END = Cell("0", END_OF_DECK)
_UNEVEN = Cell("", gap=_("A line or column is longer or shorter than the rest, so a card may be lost."))
_TOO_MANY = _("A table may hold {most} cells. Split it, or write one number a line.")


def one_column(rows: Iterable[Row]) -> Iterator[Entry]:
    for line, cells in rows:
        if len(cells) > 1 and not any(cell.is_end for cell in cells):
            yield line, _UNEVEN
        for cell in cells:
            yield line, cell


class Table:
    """A file with several numbers a line. Where it has no 0, each long line or column is a deck."""

    def __init__(self, rows: Iterable[Row], *, by_spaces: bool) -> None:
        self.lines, self.rows, size = list[int](), list[Sequence[Cell]](), 0
        for line, cells in rows:
            self.lines.append(line)
            self.rows.append(cells)
            if (size := size + len(cells)) > MAX_CELLS:
                raise FormatError(_TOO_MANY.given(most=Large(MAX_CELLS)))
        self.width = max(map(len, self.rows))
        self.has_zeros = any(cell.number == END_OF_DECK for cells in self.rows for cell in cells)
        first = next((n for n, cells in enumerate(self.rows) if any(cell.is_data for cell in cells)), 0)
        # The body lies between the titles and the footers.
        self.top = max((n + 1 for n in range(first) if self.rows[n][0].is_title), default=0)
        self.foot = max((n + 1 for n, cells in enumerate(self.rows) if not cells[0].is_title), default=0)
        body = self.rows[self.top : self.foot]
        self.has_columns = sum(len(cells) > 1 for cells in body) > 1 and self.width * len(body) <= MAX_CELLS
        placed = list(_placed(body)) if by_spaces and self.has_columns else body
        self.uneven_line = self.lines[self.top + len(placed)] if len(placed) < len(body) else None
        columns = zip_longest(*placed, fillvalue=EMPTY) if self.has_columns and not self.uneven_line else ()
        self.columns = list(filter(None, map(trimmed, columns)))

    def across(self) -> Iterator[Entry]:
        return self._joined(self.rows, ([n] * len(row) for n, row in zip(self.lines, self.rows, strict=True)))

    def down(self) -> Iterator[Entry]:
        lines = self.lines[self.top : self.foot]
        yield from ((self.lines[n], self.rows[n][0]) for n in range(self.top))
        # Any column may end as a file does.
        columns = [c[:-1] if [cell.number for cell in c[-2:]] == [0, -1] else c for c in self.columns[:-1]]
        yield from self._joined(columns + self.columns[-1:], repeat(lines), full=len(lines))
        yield from ((self.lines[n], self.rows[n][0]) for n in range(self.foot, len(self.rows)))

    def _joined(self, strips: Strips, lines: Iterable[list[int]], full: int = 0) -> Iterator[Entry]:
        """Rows or columns, end to end. Where most are of one length, any other length shows a lost card."""
        longest = max(map(len, strips), default=0)
        each_is_a_deck = longest >= FEWEST_CARDS and not self.has_zeros
        goes_on = [
            not (
                each_is_a_deck or a[0].is_title or b[0].is_title or (b[0].is_end and len(a) < longest > full)
            )
            for a, b in pairwise(strips)
        ]
        lengths = Counter(len(cells) for cells in compress(strips, goes_on) if not cells[-1].is_end)
        full = full or max(lengths, key=lambda length: (lengths[length], length), default=0)
        is_even = lengths.total() - lengths[full] <= max(1, lengths.total() // 5)
        runs_on = any(a.is_end and b.card for cells in strips[:1000] for a, b in pairwise(cells))
        is_even = is_even and (runs_on or not all(cells[-1].is_end for cells in strips if len(cells) > 1))
        for cells, numbers, must_be_full in zip(strips, lines, [*goes_on, False], strict=False):
            yield from zip(numbers, cells, strict=False)
            line, last = numbers[min(len(cells), len(numbers) - 1)], cells[-1]
            # After a 0 there may be nothing, or the next deck's first card emptied.
            has_room = len(cells) == full - 1 and (runs_on or last is PADDED_END or len(numbers) == full)
            if each_is_a_deck and len(cells) > 1 and not last.is_end:
                yield line, _END
            elif is_even and must_be_full and (has_room if last.is_end else len(cells) != full):
                yield line, _UNEVEN


def _placed(rows: Strips) -> Iterator[Sequence[Cell]]:
    """Each row with its cells under their columns, as far as that can be told.

    Spaces keep no place for a column, so only one that has ended may drop out.
    """
    above = dict(enumerate(cell for cell in rows[0] if cell.text))
    for number, spaced in enumerate(rows, 1):
        row, live = [cell for cell in spaced if cell.text], list(above)
        if len(row) < len(live):
            ended = [n for n in live if above[n].is_end and (n < live[-1] or row[-1].number != END_OF_FILE)]
            stopped = [n for n in ended if above[n].number == END_OF_FILE]
            live = sorted(set(live).difference(stopped if len(stopped) == len(live) - len(row) else ended))
        elif number == len(rows) and all(c.is_data for c in row) and all(c.is_end for c in row[len(live) :]):
            live += range(live[-1] + 1, live[-1] + 1 + len(row) - len(live))
        if len(row) != len(live):
            return
        above = dict(zip(live, row, strict=True))
        yield row if live[-1] < len(row) else [above.get(n, EMPTY) for n in range(live[-1] + 1)]
