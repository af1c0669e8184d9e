"""The style of a deck file: its separator, and which columns hold notes, remarks or row numbers.

It is settled once, from the first lines, so that no damaged line can change how another is read.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from ..errors import Notice
from .cells import BLANK, END_OF_DECK, Cell, Splitter, is_name, with_note
from .deck import MOST_CARDS

COUNTS_ROWS = Notice("The first column only counts the rows, so it was left out.")
_REMARKS = Notice("A column that holds only words was left out.")
_DECIMAL_COMMA = re.compile(r"\s*-?[0-9]+,0+\s*")


class Style:
    def __init__(self, sample: list[str], splitter: Splitter) -> None:
        self.splitter = splitter
        self.notices: list[Notice] = []
        self.separator = ""  # empty where spaces separate the cells
        self.joins_notes = self.names_are_notes = self.ends_in_remark = self.counts_rows = False
        self.notes: dict[int, int] = {}  # from a column of notes to its column of numbers
        self.remarks: set[int] = set()

        self.has_decimal_commas = len(sample) > 2 and _most(
            [_DECIMAL_COMMA.fullmatch(line) for line in sample]
        )
        for separator in "" if self.has_decimal_commas else "\t;|,":
            rows = (splitter.at(separator, line) for line in sample[:9] if separator in line)
            if 2 * sum(len(row) - row.count(BLANK) > 1 for row in rows) > len(sample[:9]):
                self.separator = separator
                split_note = re.compile(rf"\([^()]*{re.escape(separator)}[^()]*\)")
                self.joins_notes = _most([split_note.search(line) for line in sample], share=10)
                break
        rows_seen = [self.cells(line) for line in sample]
        # Up to 52 the numbers could be a deck in order, so `orders` tries the file both ways.
        if counts_rows(rows_seen) and _most(
            [(row[0].number or 0) > MOST_CARDS for row in rows_seen if row], 15
        ):
            self.counts_rows = True
            self.notices.append(COUNTS_ROWS)
            rows_seen = [self.cells(line) for line in sample]
        if self.separator:
            self._find_roles(rows_seen)
        else:
            self.names_are_notes = _agree([pair for row in rows_seen for pair in pairwise(row)]) or _agree(
                [(row[1], row[0]) for row in rows_seen if len(row) == 2]
            )
            self.ends_in_remark = len(sample) > 9 and _most(
                [row[1:] and row[-1].is_word for row in rows_seen]
            )
        if self.ends_in_remark or self.remarks:
            self.notices.append(_REMARKS)

    def _find_roles(self, rows: list[list[Cell]]) -> None:
        columns = list(zip_longest(*rows, fillvalue=BLANK))
        for place, column in enumerate(columns):
            filled = [cell for cell in column if cell.text]
            if len(filled) < 3 or _most([cell.number is not None for cell in filled], share=4):
                continue
            words = [cell for cell in filled if cell.is_word]
            noted = [
                other
                for other in (place - 1, place + 1)
                if 0 <= other < len(columns)
                and other not in self.notes.values()
                and _agree(list(zip(columns[other], map(_unbracketed, column), strict=True)))
            ]
            if noted:
                self.notes[place] = noted[0]
            elif 4 * len(words) > 3 * len(filled):
                self.remarks.add(place)

    def cells(self, line: str) -> list[Cell]:
        """The cells of a line that can hold cards, each with its note. A line of words keeps them all."""
        if self.has_decimal_commas:
            line = re.sub(r",0+\s*$", "", line)
        if self.separator:
            cells = self.splitter.at(self.separator, line, joins_notes=self.joins_notes)
        else:
            cells = self.splitter.at_spaces(line)
        if self.counts_rows and len(cells) > 1:
            cells = cells[1:]
        if self.notes or self.remarks:
            cells = self._by_roles(cells)
        if self.ends_in_remark and len(cells) > 1 and cells[-1].is_word:
            cells = cells[:-1]
        if self.names_are_notes:
            cells = names_as_notes(cells)
        while cells and cells[-1] is BLANK:
            cells.pop()
        return cells

    def _by_roles(self, cells: list[Cell]) -> list[Cell]:
        kept = cells.copy()
        for place, cell in enumerate(cells):
            if (noted := self.notes.get(place, len(cells))) < len(cells) and cells[noted].card:
                kept[noted] = with_note(cells[noted], _unbracketed(cell).card)
        kept = [
            cell for place, cell in enumerate(kept) if place not in self.notes and place not in self.remarks
        ]
        if any(cell.text for cell in kept):
            return kept
        filled = [cell for cell in cells if cell.text]
        return filled if all(cell.is_end for cell in filled) else [Cell(text_of(filled))]


def names_as_notes(cells: list[Cell]) -> list[Cell]:
    """Read `16 3 of diamonds`, or the two the other way round, as a number with its note."""
    if len(cells) == 2 and is_name(cells[0]) and cells[1].number and cells[1].card:
        cells = cells[::-1]
    joined: list[Cell] = []
    for before, cell in pairwise([BLANK, *cells]):
        if is_name(cell) and before.text and not before.is_end and not is_name(before):
            joined[-1] = with_note(before, cell.card)
        else:
            joined.append(cell)
    return joined


def counts_rows(rows: Sequence[Sequence[Cell]]) -> bool:
    """Whether the first cells count upwards from 0 or 1. One of them may be damaged."""
    firsts = [row[0].number for row in rows if len(row) > 1]
    steps = [a is not None and b == a + 1 for a, b in pairwise(firsts)]
    starts = any(first in (place, place + 1) for place, first in enumerate(firsts[:2]))
    return starts and END_OF_DECK not in firsts[2:] and any(steps) and 5 * sum(steps) >= 4 * len(steps)


def text_of(cells: Sequence[Cell]) -> str:
    return " ".join(cell.text for cell in cells[:40] if cell.text)


def _unbracketed(cell: Cell) -> Cell:
    return Cell(cell.text, card=cell.note) if cell.is_word and cell.note else cell


def _agree(pairs: list[tuple[Cell, Cell]]) -> bool:
    """Whether the names are notes on the numbers: most have the number's rank, whatever the suits."""
    votes = Counter(
        a.card.rank == b.card.rank for a, b in pairs if a.number and a.card and b.card and is_name(b)
    )
    return votes[True] > max(2 * votes[False], 1)


def _most(votes: Sequence[object], share: int = 2) -> bool:
    """Whether more than one in `share` are true."""
    return share * sum(map(bool, votes)) > len(votes)
