"""The orders in which a deck file with several numbers a line might be meant to be read."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from .deck_rows import END_OF_DECK, END_OF_FILE, Entry, Row

ACROSS, DOWN = "across the lines", "down the columns"


class Layout(NamedTuple):
    direction: str
    entries: Iterable[Entry]
    warnings: tuple[str, ...] = ()


def layouts(rows: list[Row]) -> Iterator[Layout]:
    """Each reading worth trying, the most usual first."""
    yield Layout(ACROSS, chain.from_iterable(rows))
    body = [index for index, row in enumerate(rows) if not row[0].prose]
    titles, grid, footers = rows[: body[0]], rows[body[0] : body[-1] + 1], rows[body[-1] + 1 :]
    columns = _columns(grid)
    ignored: tuple[str, ...] = ()
    if len(columns) > 1 and _counts_rows(columns[0]):
        ignored = ("The first column only counts the rows, so it was left out.",)
        grid, columns = [row[1:] or row[: row[0].prose] for row in grid], columns[1:]
        yield Layout(ACROSS, chain(*titles, *grid, *footers), ignored)
    if len(columns) == 2 and all(entry.number == END_OF_DECK for entry in columns[1]) and len(columns[1]) > 2:
        # Numbers with a decimal comma: 16,0
        yield Layout(DOWN, chain(*titles, columns[0], *footers), ignored)
        return
    yield Layout(DOWN, chain(*titles, _joined(columns), *footers), ignored)
    if not any(entry.number == END_OF_DECK for row in grid for entry in row):
        for direction, part, decks in ((ACROSS, "line", grid), (DOWN, "column", columns)):
            warning = f"No deck ends with 0, so each {part} was read as one deck."
            yield Layout(direction, chain(*titles, _each_a_deck(decks), *footers), (*ignored, warning))


def _columns(grid: list[Row]) -> list[Row]:
    """The first row sets the columns. A row of another length goes by where its entries stand."""
    columns: list[Row] = [[] for _ in grid[0]]
    borders: list[float] = []
    for row in grid:
        if len(row) == len(columns):
            places = [entry.place for entry in row if entry.place is not None]
            borders = [(left + right) / 2 for left, right in pairwise(places)] or borders
        for index, entry in enumerate(row):
            if len(row) != len(columns) and entry.place is not None and borders:
                index = bisect(borders, entry.place)
            columns[min(index, len(columns) - 1)].append(entry)
    return columns


def _counts_rows(column: Row) -> bool:
    first = column[0].number
    return first in (0, 1) and all(entry.number == count for count, entry in enumerate(column, first))


def _joined(columns: list[Row]) -> Iterator[Entry]:
    """One column after another, though each may end as a file does."""
    for column in columns[:-1]:
        yield from column[:-1] if column[-1].number == END_OF_FILE else column
    yield from columns[-1]


def _each_a_deck(decks: list[Row]) -> Iterator[Entry]:
    line = 0
    for deck in decks:
        cards = [entry for entry in deck if entry.number != END_OF_FILE]
        yield from cards
        if cards and not cards[0].prose:
            line = cards[-1].line
            yield Entry(line, "0", END_OF_DECK)
    yield Entry(line, "-1", END_OF_FILE)
