"""The orders in which a deck file with several numbers a line might be meant to be read."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from .deck import FEWEST_CARDS
from .deck_rows import END_OF_DECK, END_OF_FILE, Entry, Row, with_names_as_notes

ACROSS, DOWN = "across the lines", "down the columns"


class Layout(NamedTuple):
    direction: str
    entries: Iterable[Entry]
    warnings: tuple[str, ...] = ()


def layouts(rows: list[Row]) -> Iterator[Layout]:
    """Each reading worth trying, the most usual first."""
    rows, ignored = _without_remarks(rows)
    yield Layout(ACROSS, chain.from_iterable(rows), ignored)
    body = [index for index, row in enumerate(rows) if not row[0].prose]
    titles, grid, footers = rows[: body[0]], rows[body[0] : body[-1] + 1], rows[body[-1] + 1 :]
    columns = _columns(grid)
    if len(columns) > 1 and _counts_rows(columns[0]):
        ignored += ("The first column only counts the rows, so it was left out.",)
        grid = [with_names_as_notes(row[1:]) for row in grid if row[1:]]
        columns = _columns(grid)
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


def _without_remarks(rows: list[Row]) -> tuple[list[Row], tuple[str, ...]]:
    """Leave out any later column that runs most of the way down the file and holds only words."""
    words = Counter(entry.place for row in rows for entry in row[1:] if entry.is_word)
    remarks = {place for place, count in words.items() if 2 * count > max(len(rows), FEWEST_CARDS)}
    if not remarks or any(entry.place in remarks and not entry.is_word for row in rows for entry in row):
        return rows, ()
    kept = [row[:1] + [entry for entry in row[1:] if entry.place not in remarks] for row in rows]
    return list(map(with_names_as_notes, kept)), ("A column that holds only words was left out.",)


def _columns(grid: list[Row]) -> list[Row]:
    """The first row sets the columns. A row of another length goes by where its entries stand, if it can."""
    columns: list[Row] = [[] for _ in grid[0]]
    starts, *others = [places for places in map(_places, grid) if len(places) == len(columns)] or [[]]
    borders = [(left + right) / 2 for left, right in pairwise(starts)]
    regular = all(_line_up(places, starts) for places in others)
    for row in grid:
        indexes: Iterable[int] = range(len(row))
        if len(row) != len(columns) and borders and (places := _places(row)):
            nearest = [bisect(borders, place) for place in places]
            if nearest[0] or (regular and _line_up(places, [starts[index] for index in nearest])):
                indexes = nearest
        for index, entry in zip(indexes, row, strict=True):
            columns[min(index, len(columns) - 1)].append(entry)
    return columns


def _line_up(places: list[int], starts: list[int]) -> bool:
    # Numbers that are set to the right begin a place apart.
    return all(abs(place - start) <= 1 for place, start in zip(places, starts, strict=True))


def _places(row: Row) -> list[int]:
    return [entry.place for entry in row if entry.place is not None]


def _counts_rows(column: Row) -> bool:
    first = column[0].number
    return first in (0, 1) and all(entry.number == count for count, entry in enumerate(column, first))


def _joined(columns: list[Row]) -> Iterator[Entry]:
    """One column after another, though any may end as a file does."""
    for column in columns:
        yield from column[:-1] if column[-1].number == END_OF_FILE else column
    yield from [column[-1] for column in columns if column[-1].number == END_OF_FILE][:1]


def _each_a_deck(decks: list[Row]) -> Iterator[Entry]:
    line = 0
    for deck in decks:
        cards = [entry for entry in deck if entry.number != END_OF_FILE]
        yield from cards
        if cards and not cards[0].prose:
            line = cards[-1].line
            yield Entry(line, "0", END_OF_DECK)
    yield Entry(line, "-1", END_OF_FILE)
