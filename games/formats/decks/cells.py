"""The grammar of a line: cells, each a number or a card's name with perhaps a note, and one separator."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise, zip_longest
from typing import NamedTuple

from games.engine import Card
from games.engine.words import Message, _

from ..errors import FormatError
from ..names import CARD, read_card
from .deck import MOST_CARDS, Numbering

END_OF_DECK, END_OF_FILE = 0, -1
NO_DECK = _("There is no deck here. Write one number a line, 1 to 52, and 0 after each deck.")
HEADING = re.compile(r"(?i)\s*(?:deck|game|deal) ?#?[0-9]+\b:?[,;|\t]? ?")
_SEPARATORS = "\t;|,"
_FIRST_LINES, _SAMPLE_LINES, _SAMPLE_LENGTH, _MOST_WORDS = 1000, 60, 2000, 45_000

# A spreadsheet may save 16 as 16.0 or 1.60E+01.
_NUMBER = r"[+-]?(?:[0-9]{1,15}(?:\.0*)?(?:[Ee]\+?00?)?|[0-9]\.[0-9]0*[Ee]\+?0?1)"
_CELL = re.compile(rf"(?:({CARD})|({_NUMBER}))(?: \(([^()]*)\)| ?[-=:] ?({CARD}))?(?!\S| of )")
_TOKEN = re.compile(rf"{_CELL.pattern}|\S+ of \S+|\S+")
# "#16", "###" and "#N/A" stand where a card could be.
_COMMENT = re.compile(rf'(?<![^\s,;|"])#(?![0-9]|{CARD}|N/A|[A-Z/0]+[!?]|##(?!#| *[^\W\d])).*')
_DECIMAL_COMMA = re.compile(r'(?<![^;\t"])(-?[0-9]+),0+(?![^;\t"])')
_JOINED = re.compile(r'"([^"]*)"|[,;|\t ]?(\([^()]{0,80}\))|[,;|\t]([Oo][Ff])[,;|\t]')
_SUIT = re.compile(r"(?i)heart|diam|club|spad|[♣♦♥♠]|^[cdhs]$")
_TITLE = re.compile(
    r"(?i)(?<!#)\b(?:(?:deck|game|deal|shuffle|number|value|^card|problem)s?|cards|contest|klondike|solitaire)"
    r"(?![a-z])|^sep=|^[-=*_+| :]{3,}$"
)


class Cell(NamedTuple):
    """Equal cells are shared, so a cell holds no place."""

    text: str
    number: int | None = None
    card: Card | None = None
    note: Card | None = None
    is_title: bool = False  # words that could not be a card gone wrong
    doubt: Message | None = None  # for a sign that a card was lost or gained, which a whole deck refutes

    @property
    def is_end(self) -> bool:
        return self.number in (END_OF_DECK, END_OF_FILE)

    @property
    def is_data(self) -> bool:
        return self.number is not None or self.card is not None


EMPTY = Cell("", doubt=_("A cell is empty, so a card may be lost. Write the card, or close the gap."))
PADDED_END = Cell(
    "0", END_OF_DECK
)  # with a separator after it, so perhaps an emptied cell; known by identity
Row = tuple[int, Sequence[Cell]]  # a line's number, and its cells


class Rows:
    """Iterates once over a file's rows. Its style is settled first, so no damaged line changes another."""

    def __init__(self, lines: Iterable[tuple[int, str]], numbering: Numbering) -> None:
        self.numbering, self.separator, self.has_decimal_commas = numbering, "", False
        self.wide_gap: re.Pattern[str] | None = None
        self.roles: dict[int, int | None] = {}  # each column that holds no cards, and the one it is a note on
        self.cell = lru_cache(5000)(self._cell)
        rest = iter(lines)
        head: list[tuple[int, str]] = []
        sample: list[str] = []
        for number, line in islice(
            (each for each in rest if _COMMENT.sub("", each[1]).strip()), _FIRST_LINES
        ):
            head.append((number, line))
            text = self._parts(line[:_SAMPLE_LENGTH])[-1]
            cells = self._split(re.sub("[,;|]", " ", text))
            if any(cell.is_data for cell in cells) and not _is_title(text, cells):
                sample.append(text)
            if len(sample) == _SAMPLE_LINES:
                break
        if not sample:
            raise FormatError(NO_DECK)
        self.lines = chain(head, rest)
        self._settle(sample)
        self.is_table = True
        widths = [sum(cell.is_data for cell in self._row(text)) for text in sample]
        self.is_table = 10 * sum(width > 1 for width in widths) > len(widths) and not self.has_decimal_commas

    def _settle(self, sample: list[str]) -> None:
        self.has_decimal_commas = 2 * sum(map(bool, map(_DECIMAL_COMMA.fullmatch, sample))) > len(sample) > 2
        for mark in "" if self.has_decimal_commas else _SEPARATORS:
            if 10 * sum(mark in text.strip(_SEPARATORS + " ") for text in sample) > len(sample):
                self.separator = mark
                break
        rows = [self._split(text) for text in sample]
        columns = list(zip_longest(*rows, fillvalue=EMPTY))
        firsts = [row[0].number for row in rows if len(row) > 1]
        if len(firsts) > 20 and firsts[0] and firsts[:20].count(firsts[0]) > 17:
            raise FormatError(
                _("The first column seems to number the decks. Delete it, and write 0 after each deck.")
            )
        if counts_up(firsts) and sum((first or 0) > MOST_CARDS for first in firsts) > 1:
            self.roles[0] = None
        for place, column in enumerate(columns):
            filled = [cell for cell in column if cell.text]
            beside = [
                n for n in (place - 1, place + 1) if 0 <= n < len(columns) and n not in self.roles.values()
            ]
            is_margin = not filled and sum(len(row) > place for row in rows) > 1
            is_remarks = len(filled) > 1 and not any(c.is_data or _SUIT.match(c.text) for c in filled)
            if noted := [other for other in beside if _agree(columns[other], column)]:
                self.roles[place] = noted[0]
            elif self.separator and (is_margin or is_remarks):
                self.roles[place] = None
        if not self.separator:
            # An emptied cell leaves a gap twice the usual one.
            gap = _usual(
                [len(gap) for text in sample for gap in re.findall(r"(?<=\S)\s+(?=\S)", text)] or [1]
            )
            indent = _usual([len(text) - len(text.lstrip()) for text in sample]) if sample[1:] else 0
            self.wide_gap = re.compile(rf"^\s{{{indent + gap},}}|(?<=\S)\s{{{2 * gap},}}")

    def __iter__(self) -> Iterator[Row]:
        known: dict[str, list[tuple[Cell, ...]]] = {}
        for number, line in self.lines:
            if (rows := known.get(line)) is None:
                rows = [row for text in self._parts(line) if (row := self._row(text))]
                if rows and rows[-1][-1].number == END_OF_DECK and line[-1] in _SEPARATORS + " ":
                    rows[-1] = (*rows[-1][:-1], PADDED_END)
                if len(line) < 50 and len(known) < 5000:
                    known[line] = rows
            for row in rows:
                yield number, row

    def _parts(self, line: str) -> list[str]:
        """The line without its comment and quotes, after its `Deck N:` if it has one."""
        if "#" in line:
            line = _COMMENT.sub("", line)
        if self.has_decimal_commas or re.search('[;\t"]', line):
            line = _DECIMAL_COMMA.sub(r"\1", line)
        if '"' in line:
            line = _JOINED.sub(_unsplit, line).replace('"', "")
        if "(" in line or "f" in line or "F" in line:
            line = _JOINED.sub(_unsplit, line)
        line = line.rstrip(_SEPARATORS + " ]").removeprefix("[")
        label = HEADING.match(line)
        if label and not HEADING.match(line, label.end()) and _CELL.search(re.sub("[,;|]", " ", line[-9:])):
            return [label[0].strip(_SEPARATORS + " "), line[label.end() :]]
        return [line]

    def _split(self, text: str) -> list[Cell]:
        if self.separator:
            fields: Iterable[str] = text.split(self.separator)
        elif re.search(r"[^-0-9\s\0]", text):
            fields = (token[0] for token in _TOKEN.finditer(text.strip(_SEPARATORS)))
        else:
            fields = text.split()
        cells, words = [], 0
        for cell in map(self.cell, fields):
            cells.append(cell)
            if cell.card is None and cell.text and not cell.is_end and (words := words + 1) > _MOST_WORDS:
                raise FormatError(NO_DECK)
        return cells

    def _cell(self, field: str) -> Cell:
        if field.isascii() and field.isdigit() and len(field) < 10:
            return Cell(field, int(field), self.numbering.get(int(field)))
        text = " ".join(field.strip(_SEPARATORS + " \0").split())
        if not (match := _CELL.fullmatch(text)):
            return Cell(text) if text else EMPTY
        name, digits, note, aside = match.groups()
        number = round(float(digits)) if digits else None
        card = read_card(name) if name else self.numbering.get(number)
        return Cell(
            name or digits, number, card, read_card(note.removeprefix("the ") if note else aside or "")
        )

    def _row(self, text: str) -> tuple[Cell, ...]:
        if not text.strip():
            return ()
        cells = self._split(self.wide_gap.sub(" \0 ", text) if self.wide_gap and self.is_table else text)
        if not cells or _is_title(cells[0].text if self.separator else text, cells):
            return (Cell(text.strip(), is_title=True),)
        if self.roles:
            cells = without(cells, self.roles)
        if len(cells) > 1 and self.separator and not any(cell.is_data for cell in cells):
            names = [cell.text for cell in cells if cell.text]  # a header over each column
            if len(names) > 1 and all(
                name[0].isalpha() and not (name[1:] and _SUIT.search(name)) for name in names
            ):
                return (Cell(text.strip(), is_title=True),)
        if not any(cell.is_data for cell in cells) and _is_title(
            " ".join(c.text for c in cells).strip(), cells
        ):
            return (Cell(text.strip(), is_title=True),)
        if not (self.is_table or self.roles) and not all(cell.is_data for cell in cells) and cells != [EMPTY]:
            remark = re.fullmatch(r"([0-9]+)[,;|\t] ?([^\W\d]{2}[^()]*)", text.strip())
            return (
                self.cell(f"{remark[1]} ({remark[2]})" if remark and not _SUIT.match(remark[2]) else text),
            )
        return tuple(cells)


def without(cells: Sequence[Cell], roles: dict[int, int | None]) -> list[Cell]:
    """The row without its row number, remarks and margins, and with its notes on their numbers."""
    kept = list(cells)
    if len(kept) == 1 and kept[0].is_end:
        return kept
    for place, noted in roles.items():
        if noted is not None and max(place, noted) < len(kept) and kept[noted].card:
            kept[noted] = _noted(kept[noted], cells[place].card)
    kept = [cell for place, cell in enumerate(kept) if place not in roles]
    while kept and kept[-1] is EMPTY:
        kept.pop()
    return kept or [EMPTY]


@lru_cache(5000)
def _noted(cell: Cell, note: Card | None) -> Cell:
    return cell._replace(note=note)


def counts_up(numbers: Sequence[int | None]) -> bool:
    """Whether a column could count the rows, though a cell or two be damaged."""
    steps = [a is not None and b == a + 1 for a, b in pairwise(numbers)]
    return (
        bool({0, 1, 2} & {*numbers[:2]})
        and 0 not in numbers[1:]
        and sum(steps) >= max(2, 0.8 * len(steps) - 2)
    )


def _unsplit(match: re.Match[str]) -> str:
    """What is in quotes or brackets is one cell, and so is `3,of,clubs`."""
    text = re.sub(r'[,;|\t"]', " ", match[match.lastindex or 0])
    return text if match.lastindex == 1 else f" {text}" + " " * (match.lastindex == 3)


def _is_title(text: str, cells: Sequence[Cell]) -> bool:
    """Words that say what follows, or a sentence, with no more numbers among them than words."""
    if 2 * sum(cell.is_data for cell in cells) > len(cells) - cells.count(EMPTY):
        return False
    text = text[:_SAMPLE_LENGTH].strip()
    return bool(_TITLE.search(text) or (len(re.findall(r"[^\W\d]{3,}", text)) > 2 and not _SUIT.search(text)))


def _agree(numbers: Sequence[Cell], names: Sequence[Cell]) -> bool:
    """Whether the names are notes on the numbers: most have the number's rank, whatever the suits."""
    pairs = zip(numbers, names, strict=True)
    votes = [a.card.rank == b.card.rank for a, b in pairs if a.number and a.card and b.card and not b.number]
    return 3 * sum(votes) > 2 * len(votes) > 10


def _usual(widths: list[int]) -> int:
    """The widest but for two, which may be slips."""
    return sorted(widths)[-3:][0]
