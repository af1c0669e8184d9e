"""A file's lines as rows of cells. Its style is settled first, so no damaged line changes another."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, islice, pairwise, zip_longest

from games.engine.words import _

from ..errors import FormatError
from .cells import COMMENT, DECIMAL_COMMA, EMPTY, SEPARATORS, SUIT, Cell, fields, is_title, parts, read_cell
from .deck import FEWEST_CARDS, MOST_CARDS, Numbering

NO_DECK = _("There is no deck here. Write one number a line, 1 to 52, and 0 after each deck.")
_COUNTS_DECKS = _("The first column seems to number the decks. Delete it, and write 0 after each deck.")
_COUNTS_ROWS = _("The first column may hold cards or count the rows. Delete a count; end each deck with 0.")
_FIRST_LINES, _SAMPLE_LINES, _SAMPLE_LENGTH = 1000, 60, 2000
_ROW_NUMBERS = -1
PADDED_END = Cell("0", 0)  # with a separator after it, so perhaps an emptied cell; known by identity
Row = tuple[int, Sequence[Cell]]  # a line's number, and its cells


class Rows:
    """Iterates once."""

    def __init__(self, lines: Iterable[tuple[int, str]], numbering: Numbering) -> None:
        self.cell, self.noted = lru_cache(5000)(partial(read_cell, numbering)), lru_cache(5000)(Cell._replace)
        rest = (each for each in lines if COMMENT.sub("", each[1]).strip())
        head, sample = [], list[str]()
        for number, line in islice(rest, _FIRST_LINES):
            head.append((number, line))
            text = parts(line[:_SAMPLE_LENGTH], has_decimal_commas=False)[-1]
            cells = self._split(re.sub("[,;|]", " ", text), "")
            if any(cell.is_data for cell in cells) and not is_title(text, cells):
                sample.append(text)
            if len(sample) == _SAMPLE_LINES:
                break
        self.lines = chain(head, rest)
        self.has_decimal_commas = 2 * sum(map(bool, map(DECIMAL_COMMA.fullmatch, sample))) > len(sample) > 2
        sample = [DECIMAL_COMMA.sub(r"\1", text) for text in sample] if self.has_decimal_commas else sample
        marks = (m for m in SEPARATORS if 10 * sum(m in t.strip(SEPARATORS) for t in sample) > len(sample))
        self.separator = next(marks, "")
        rows = [self._split(text, self.separator) for text in sample]
        self.asides = _asides(rows)
        if rows and 0 not in self.asides.values() and _has_row_numbers(rows, head[0][0]):
            self.asides[0] = _ROW_NUMBERS
        rows = list(map(self._without_asides, rows))
        cards = [cell.card for row in rows for cell in row if cell.text]
        if not rows or (len(cards) > 100 and (3 * cards.count(None) > len(cards) or len(set(cards)) < 14)):
            raise FormatError(NO_DECK)
        self.is_table = 10 * sum(sum(cell.is_data for cell in row) > 1 for row in rows) > len(rows)
        # Among spaces, an emptied cell leaves a gap twice the usual one.
        gap = _usual([len(gap) for text in sample for gap in re.findall(r"(?<=\S)\s+(?=\S)", text)] or [1])
        indent = _usual([len(text) - len(text.lstrip()) for text in sample]) if sample[1:] else 0
        self.wide_gap = re.compile(rf"^\s{{{indent + gap},}}|(?<=\S)\s{{{2 * gap},}}")

    def __iter__(self) -> Iterator[Row]:
        remembered = lru_cache(5000)(self._rows)
        for number, line in self.lines:
            for row in remembered(line) if len(line) < 50 else self._rows(line):
                yield number, row

    def _rows(self, line: str) -> list[list[Cell]]:
        rows = [self._row(t) for t in parts(line, has_decimal_commas=self.has_decimal_commas) if t.strip()]
        if rows and rows[-1][-1].number == 0 and line[-1] in SEPARATORS + " ":
            rows[-1][-1] = PADDED_END
        return rows

    def _row(self, text: str) -> list[Cell]:
        if self.is_table and not self.separator:
            cells = self._split(self.wide_gap.sub(" \0 ", text), "")
        else:
            cells = self._split(text if self.is_table else text[:_SAMPLE_LENGTH], self.separator) or [EMPTY]
        kept = self._without_asides(cells)
        words = [] if any(cell.is_data for cell in kept) else [cell.text for cell in kept if cell.text]
        heads_numbers = self.asides.get(0) == _ROW_NUMBERS and cells[0].text and not cells[0].is_data
        names_columns = self.separator and (words[1:] or (heads_numbers and cells[1:]))
        is_header = words and (names_columns or is_title(" ".join(words), kept))
        if is_header or is_title(cells[0].text if self.separator else text, cells):
            return [Cell(text.strip(), is_title=True)]
        if self.is_table or self.asides or (all(cell.is_data for cell in kept) and len(kept) < MOST_CARDS):
            return kept
        remark = re.fullmatch(r"([0-9]+)[,;|\t] ?([^\W\d]{2}[^()]*)", text.strip())
        return [self.cell(f"{remark[1]} ({remark[2]})" if remark and not SUIT.match(remark[2]) else text)]

    def _split(self, text: str, separator: str) -> list[Cell]:
        return list(map(self.cell, fields(text, separator)))

    def _without_asides(self, cells: list[Cell]) -> list[Cell]:
        """The row without its row number, remarks and margins, and with its notes on their numbers."""
        if not self.asides or (len(cells) == 1 and not cells[0].number):
            return cells
        kept = dict(enumerate(cells))
        for place, noted in self.asides.items():
            if (aside := kept.pop(place, EMPTY)).card and noted in kept and kept[noted].card:
                kept[noted] = self.noted(kept[noted], note=aside.card)
        return [cells[0]] if len(cells) == 1 and cells[0].is_end else trimmed([*kept.values()]) or [EMPTY]


def trimmed(cells: Sequence[Cell]) -> list[Cell]:
    """Without the empty cells at the end."""
    return list(cells[: next((size for size in range(len(cells), 0, -1) if cells[size - 1].text), 0)])


def _asides(rows: list[list[Cell]]) -> dict[int, int]:
    """Each column that holds no cards, and the one that it is a note on, or else itself."""
    columns, asides = list(zip_longest(*rows, fillvalue=EMPTY)), dict[int, int]()
    for place, column in enumerate(columns):
        filled = [cell for cell in column if cell.text]
        beside = [n for n in (place - 1, place + 1) if 0 <= n < len(columns) and n not in asides.values()]
        is_kept = len(filled) == 1 or any(cell.is_data or SUIT.match(cell.text) for cell in filled)
        if noted := [other for other in beside if _agree(columns[other], column)]:
            asides[place] = noted[0]
        elif not is_kept and sum(len(row) > place for row in rows) > 1:
            asides[place] = place
    return asides


def _agree(numbers: Sequence[Cell], names: Sequence[Cell]) -> bool:
    """Whether the names are notes on the numbers: most have the number's rank, whatever the suits."""
    pairs = zip(numbers, names, strict=True)
    votes = [a.card.rank == b.card.rank for a, b in pairs if a.number and a.card and b.card and not b.number]
    return 3 * sum(votes) > 2 * len(votes) > 10


def _has_row_numbers(rows: list[list[Cell]], line: int) -> bool:
    """Raises FormatError if the first column may be either cards or a count."""
    firsts = [row[0].number or 0 for row in rows if len(row) > 1]
    if len(firsts) > 20 and firsts[0] and firsts[:20].count(firsts[0]) > 17:
        raise FormatError(_COUNTS_DECKS, line)
    steps = sum(b == a + 1 for a, b in pairwise(firsts))
    if steps < max(2, 0.8 * len(firsts) - 3) or min(firsts[:2]) > 2:
        return False
    zeros = {place > 0 for row in rows[1:] for place, cell in enumerate(row) if cell.number == 0}
    cards = [cell.card for row in rows for cell in row if cell.card]
    if len(zeros) == 2 or len(cards) == len(set(cards)) == MOST_CARDS:
        return False  # a deck in order
    if len(firsts) < FEWEST_CARDS or not (zeros or firsts[-1] > MOST_CARDS):
        raise FormatError(_COUNTS_ROWS, line)
    return True


def _usual(widths: list[int]) -> int:
    """The widest but for two, which may be slips."""
    return sorted(widths)[-3:][0]
