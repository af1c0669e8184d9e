"""The orders in which the cells of a deck file might be meant to be read."""

from array import array
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from ..errors import FormatError, Notice
from .cells import BLANK, END_OF_DECK, END_OF_FILE, MAX_CELLS, Cell
from .cutting import COMMENT, CROWDED, NEW_PART, NO_CARDS, SHORT_ROW, UNPLACED, Entry
from .deck import FEWEST_CARDS
from .rows import Row, is_lone_hash, is_wordy
from .style import COUNTS_ROWS, counts_rows, names_as_notes, text_of

ACROSS, DOWN = "across the lines", "down the columns"
_MOST_COLUMNS = 50_000
_END, _STOP = Cell("0", END_OF_DECK), Cell("-1", END_OF_FILE)


class Order(NamedTuple):
    direction: str
    entries: Callable[[], Iterable[Entry]]
    notices: tuple[Notice, ...] = ()


def one_column(rows: Iterable[Row]) -> Iterator[Entry]:
    """A line is one cell. Its words are never split off, so that "3 diamnds" is not the number 3."""
    for line, cells, _ in rows:
        if is_lone_hash(cells):
            yield line, COMMENT
            continue
        if len(cells) > 1 or cells[0].parts:
            cells = [part for cell in cells for part in cell.parts or (cell,) if part.text]
            if len(cells) > 1 and any(cell.is_word for cell in cells):
                cells = [Cell(text_of(cells))]
            elif len(cells := names_as_notes(cells)) > 1 and not any(cell.is_end for cell in cells):
                yield line, CROWDED
        for cell in cells:
            yield line, cell


class Grid:
    """A whole table. It is kept in flat arrays, since a list for each row would take ten times the memory."""

    def __init__(self, rows: Iterable[Row], width: int) -> None:
        self.width = width
        self.cells: list[Cell] = []
        self.ends, self.lines, self.placed = array("I", [0]), array("I"), bytearray()
        self.titles: list[Entry] = []
        self.footers: list[Entry] = []
        for line, cells, is_placed in rows:
            if is_lone_hash(cells):
                continue
            if not self.lines and self._is_title(cells):
                self.titles.append((line, Cell(text_of(cells))))
                continue
            self.cells += cells
            self.ends.append(len(self.cells))
            self.lines.append(line)
            self.placed.append(is_placed)
            if len(self.cells) > MAX_CELLS:
                cause = f"A file with several numbers a line may hold {MAX_CELLS:,} cells at most."
                raise FormatError(f"{cause} Split it, or write one number a line.")
        while self.lines and self._is_title(last := self.cells[self.ends[-2] :]):
            above = self._row(len(self.lines) - 2)
            if any(cell.is_data for cell in last) and not (above and _ends_file(above)):
                break  # the foot of a column, with a slip in it
            self.footers.append((self.lines.pop(), Cell(text_of(last))))
            self.ends.pop()
            self.placed.pop()
            del self.cells[self.ends[-1] :]
        self.footers.reverse()

    def _is_title(self, cells: list[Cell]) -> bool:
        if not any(cell.is_data for cell in cells):
            return True
        return len(cells) != self.width and any(cell.is_word for cell in cells) and is_wordy(cells)

    def rows(self) -> Iterator[Row]:
        for line, (start, end), is_placed in zip(self.lines, pairwise(self.ends), self.placed, strict=True):
            yield line, self.cells[start:end], bool(is_placed)

    def across(self, *, line_is_deck: bool = False) -> Iterator[Entry]:
        yield from self.titles
        is_regular = 5 * self._widths[self.width] > 3 * len(self.lines) > 6
        above: list[Cell] = []
        for index, (line, cells, _) in enumerate(self.rows()):
            if len(cells) != self.width and self._is_title(cells):
                yield line, Cell(text_of(cells))
                if is_regular and above and not above[-1].is_end and not line_is_deck:
                    yield line, NO_CARDS
                continue
            if len(cells) >= FEWEST_CARDS:
                yield line, NEW_PART
            is_odd = is_regular and not line_is_deck and len(cells) != self.width
            is_odd = is_odd and not any(cell.is_end for cell in cells)
            if is_odd and len(cells) > self.width:
                yield line, CROWDED
            for place, cell in enumerate(cells):
                if cell.parts:
                    yield from [(line, CROWDED)] * is_regular + [(line, part) for part in cell.parts]
                elif line_is_deck and cell.is_end:
                    if cell.number == END_OF_DECK or place + 1 < len(cells):
                        yield line, _as_bad_card(cell)
                elif not place and _begins_with_stop(cells):
                    yield line, _as_bad_card(cell)
                # A column that is empty in the next row too is only a margin.
                elif cell is not BLANK or (above or self._row(index + 1))[place : place + 1] != [BLANK]:
                    yield line, cell
            if is_odd and len(cells) < self.width and not any(c.is_end for c in self._row(index + 1)[:1]):
                yield line, BLANK
            if line_is_deck and any(not cell.is_end for cell in cells):
                yield line, _END
            above = cells
        yield from self._ending(line_is_deck)

    def down(self, *, column_is_deck: bool = False) -> Iterator[Entry]:
        yield from self.titles
        stop: list[Entry] = []
        last = next(cells for _, cells in reversed(self._columns) if cells)
        for lines, cells in self._columns:
            if not cells:
                continue
            yield lines[0], NEW_PART
            size = len(cells)
            # Any column may end as a file does.
            if cells[-1].number == END_OF_FILE and (
                column_is_deck or size == 1 or cells[-2].is_end or cells is last
            ):
                size, stop = size - 1, [(lines[-1], cells[-1])]
            for line, cell in islice(zip(lines, cells, strict=True), size):
                if cell.is_end and (column_is_deck or (line == lines[0] and _begins_with_stop(cells))):
                    yield line, _as_bad_card(cell)
                else:
                    yield line, cell._replace(parts=()) if cell.parts else cell
            if column_is_deck and size:
                yield lines[-1], _END
            elif not cells[-1].is_end and lines[-1] < self.lines[-1]:
                yield self.lines[bisect(self.lines, lines[-1])], BLANK
        yield from [] if column_is_deck else stop
        yield from self._ending(column_is_deck)

    def _ending(self, adds_stop: bool) -> list[Entry]:
        return [(self.lines[-1], _STOP)] * adds_stop + self.footers

    def _row(self, index: int) -> list[Cell]:
        return self.cells[self.ends[index] : self.ends[index + 1]] if 0 <= index < len(self.lines) else []

    @cached_property
    def _widths(self) -> Counter[int]:
        return Counter(end - start for start, end in pairwise(self.ends))

    @cached_property
    def _columns(self) -> list[tuple["array[int]", list[Cell]]]:
        columns: list[tuple[array[int], list[Cell]]] = [(array("I"), []) for _ in range(max(self._widths))]
        next_row = [0] * len(columns)
        live = list(range(self.width))
        sizes = (end - start for end, start in pairwise(reversed(self.ends)))
        widest_from = array("I", accumulate(sizes, max))[::-1]
        for index, (line, cells, is_placed) in enumerate(self.rows()):
            places: Iterable[int] = range(len(cells))
            if not is_placed and (index or len(cells) > 1):
                if len(cells) < len(live) and widest_from[index] <= len(cells):
                    live, is_sure = _still_going(live, len(cells), [column for _, column in columns])
                    for place in [] if is_sure else live:
                        columns[place][0].append(line)
                        columns[place][1].append(SHORT_ROW)
                extra = cells[len(live) :]
                if extra and index + 1 == len(self.lines) and all(cell.is_end for cell in extra):
                    places = live + live[-1:] * len(extra)
                else:
                    places, cells = live, _one_for_each(cells, len(live))
            for place, cell in zip(places, cells, strict=True):
                if cell is not BLANK:
                    lines, column = columns[place]
                    if next_row[place] < index:
                        lines.append(self.lines[index - 1])
                        column.append(BLANK)
                    lines.append(line)
                    column.append(cell)
                    next_row[place] = index + 1
        return columns

    def orders(self, *, may_count: bool = True) -> Iterator[Order]:
        """Each order worth trying, the most usual first."""
        if not self.lines:
            yield Order(ACROSS, partial(iter, self.titles))
            return
        has_columns = len(self.lines) > 1 and max(self._widths) <= _MOST_COLUMNS
        yield Order(ACROSS, self.across)
        if has_columns:
            yield Order(DOWN, self.down)
        if may_count and self.width > 1 and counts_rows([cells for _, cells, _ in islice(self.rows(), 50)]):
            rows = ((line, cells[1:] or cells, placed) for line, cells, placed in self.rows())
            rest = Grid(rows, self.width - 1)
            rest.titles, rest.footers = self.titles + rest.titles, rest.footers + self.footers
            for order in rest.orders(may_count=False):
                yield order._replace(notices=(COUNTS_ROWS, *order.notices))
        # One 0 may be a damaged card.
        elif sum(cell.number == END_OF_DECK for cell in self.cells) < 2:
            warning = "No deck ends with 0, so each {} was read as one deck."
            if max(self._widths) >= FEWEST_CARDS:
                yield Order(
                    ACROSS, partial(self.across, line_is_deck=True), (Notice(warning.format("line")),)
                )
            if has_columns and len(self.lines) >= FEWEST_CARDS:
                yield Order(
                    DOWN, partial(self.down, column_is_deck=True), (Notice(warning.format("column")),)
                )


def _ends_file(cells: list[Cell]) -> bool:
    """Whether nothing can follow this row: across, it ends with -1, and down, its first column has ended."""
    return cells[-1].is_end and (cells[0].is_end or cells[0] is BLANK or cells[-2].number == END_OF_DECK)


def _begins_with_stop(cells: list[Cell]) -> bool:
    """Whether a column or a line has a -1 in place of the first card of a deck."""
    return cells[0].number == END_OF_FILE and sum(bool(cell.card) for cell in cells) >= FEWEST_CARDS - 1


def _as_bad_card(end: Cell) -> Cell:
    """Where no deck ends with 0, an end mark among the cards is a number out of range."""
    return Cell(end.text, number=END_OF_FILE - 1)


def _still_going(live: list[int], count: int, columns: list[list[Cell]]) -> tuple[list[int], bool]:
    """The columns that go on where the lines close up, and whether the others' end marks show it."""

    def finality(place: int) -> int:
        last = columns[place][-1] if columns[place] else BLANK
        return last.is_end + (last.number == END_OF_FILE)

    ranked = sorted(live, key=finality)
    return sorted(ranked[:count]), finality(ranked[count]) > finality(ranked[count - 1])


def _one_for_each(cells: list[Cell], columns: int) -> list[Cell]:
    """A stray word spoils the cell before it. With any other miscount, no cell's column is known."""
    words = [place for place, cell in enumerate(cells) if cell.is_word]
    if len(cells) == columns + 1 and len(words) == 1:
        start = max(words[0] - 1, 0)
        return [*cells[:start], Cell(text_of(cells[start : start + 2])), *cells[start + 2 :]]
    return cells if len(cells) == columns else [UNPLACED] * columns
