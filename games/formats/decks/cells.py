"""Splitting one line of a deck file into cells."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from games.engine import Card

from ..errors import FormatError
from ..names import CARD, RANK, read_card
from .deck import Numbering

END_OF_DECK, END_OF_FILE = 0, -1
NO_DECK = "There is no deck here. Write one number a line, 1 to 52, and 0 after each deck."
MAX_CELLS = 2_400_000
# Above a header with a word and a number for each of the most decks.
MOST_WORDS_A_LINE = 45_000
_MOST_REMEMBERED = 5000
_PIECE = 2**16


class Cell(NamedTuple):
    """A number, a card's name, words, or nothing. Equal cells are shared, so it holds no place."""

    text: str
    number: int | None = None
    card: Card | None = None
    note: Card | None = None
    parts: tuple["Cell", ...] = ()  # set where one cell of a table holds several cards

    @property
    def is_end(self) -> bool:
        return self.number in (END_OF_DECK, END_OF_FILE)

    @property
    def is_data(self) -> bool:
        return self.card is not None or self.is_end or bool(self.parts)

    @property
    def is_word(self) -> bool:
        return self.number is None and self.card is None and not self.parts and bool(self.text)


BLANK = Cell("")
Span = tuple[int, int]

_LETTER = r"""[^\s,;|"'()\[\]]"""
# Whole numbers only, though a spreadsheet may save 16 as 16.0 or 1.60E+01.
_NUMBER = r"[+-]?(?:[0-9]{1,15}(?:\.0*)?(?:[Ee]\+?00?)?|[0-9]\.[0-9]0*[Ee]\+?0?1)"
_TOKEN = re.compile(
    rf"(?P<item>[0-9]{{1,2}})[.):] +(?P<listed>{CARD})|(?P<index>[0-9]{{1,7}})[):](?= )"
    rf"|\((?P<note>[^()]*)\)|[-=] ?(?P<aside>{CARD})|(?P<name>{CARD})"
    r"|(?P<end>0|-1)[ :=-]{1,5}(?i:end\b[a-z ]*?(?: [0-9]+$|(?![a-z ])))"
    rf"|(?P<number>{_NUMBER})(?!{_LETTER}| of )"
    rf"|(?P<word>(?i:(?:{RANK}|[0-9]{{1,2}}) of \w+|(?:deck|game|deal|problem|column) [0-9]+\b:?)"
    rf"|{_LETTER}+|[()])"
)
# A line of numbers in which "#16" or "###" stands for a cell, and begins no comment. A whole deck after a
# "#" is a comment, and so is "16 #1".
_NUMBERS = r"""[-0-9\s,;|"]"""
LONE_HASH = re.compile(r"#[0-9]{1,2}|#{2,12}")
HASHED_CELL = re.compile(
    rf"""\s*+(?!#[0-9]{_NUMBERS}{{60}})(?:{_NUMBERS}*[,;|]"?|(?=#)|{_NUMBERS}++(?=\S++\s++\S))"""
    rf"(?:{LONE_HASH.pattern})(?![0-9#]){_NUMBERS}*"
)
_DECIMAL_COMMA = re.compile(r'(?:^|(?<=[;\t"]))(-?[0-9]+),0+(?=[;\t"]|$)')
_QUOTED = re.compile(r'"[^"]*"')
_BRACKETED = re.compile(r"(?:[,;|\t] ?)?\([^()]*\)")
_SPLIT_NAME = re.compile(r'(?i)"?[,;|\t ]"?of"?[,;|\t ]"?')


@lru_cache(_MOST_REMEMBERED)
def with_note(cell: Cell, note: Card | None) -> Cell:
    return cell._replace(note=note)


class Splitter:
    """Splits lines at spaces or at a separator. It remembers the cells that it has seen."""

    def __init__(self, numbering: Numbering) -> None:
        self.numbering = numbering
        self.tokens = {
            str(n): Cell(str(n), n, numbering.get(n)) for n in range(END_OF_FILE, len(numbering) + 1)
        }
        self.fields: dict[str, Cell] = {"": BLANK}

    def at_spaces(self, line: str) -> list[Cell]:
        """Any separator counts as a space, and neighbouring words make one cell."""
        try:
            return [self.tokens[word] for word in _split(line, None)]
        except KeyError:
            return [cell for cell, _ in self.with_spans(line)]

    def with_spans(self, line: str) -> Iterator[tuple[Cell, Span]]:
        if re.search('[;\t"]', line):
            line = _DECIMAL_COMMA.sub(r"\1", line)
        line = _SPLIT_NAME.sub(" of ", line)
        held, start, end, words, has_note = BLANK, 0, 0, 0, False
        for token in _TOKEN.finditer(line):
            kind = token.lastgroup
            if kind in ("note", "aside") and held.text and not has_note:
                name = " ".join(re.split(r"[\s,;|]+", token[kind].strip())).removeprefix("the ")
                held, end, has_note = with_note(held, read_card(name)), token.end(), True
                continue
            cell = self.tokens.get(token[0]) or self._cell(token)
            if not cell.is_data and (words := words + 1) > MOST_WORDS_A_LINE:
                raise FormatError(NO_DECK)
            if cell.is_word and held.is_word:
                held, end = Cell(line[start : min(token.end(), start + 100)]), token.end()
                continue
            if held.text:
                yield held, (start, end)
            held, (start, end), has_note = cell, token.span(), False
        if held.text:
            yield held, (start, end)

    def at(self, separator: str, line: str, *, joins_notes: bool = False) -> list[Cell]:
        """Empty cells are kept. `joins_notes` is for a file whose notes were split at their spaces."""
        if "f" in line or "F" in line:
            line = _SPLIT_NAME.sub(" of ", line)
        if '"' in line:
            line = _DECIMAL_COMMA.sub(r"\1", line)
            if line.count('"') % 2 == 0:
                line = _QUOTED.sub(lambda match: match[0].replace(separator, " "), line)
        if joins_notes:
            line = _BRACKETED.sub(lambda match: match[0].replace(separator, " "), line)
        cells, words = [], 0
        for field in _split(line, separator):
            if (cell := self.fields.get(field)) is None:
                cell = self._field(field)
                if not cell.is_data and (words := words + 1) > MOST_WORDS_A_LINE:
                    raise FormatError(NO_DECK)
            cells.append(cell)
        return cells

    def _field(self, field: str) -> Cell:
        if field.isascii() and field.isdigit() and 2 < len(field) < 10 and field[0] != "0":
            return Cell(field, int(field))  # most often a row's number
        parts = self.at_spaces(_DECIMAL_COMMA.sub(r"\1", field.strip()))
        if len(parts) == 2 and parts[0].number and parts[0].card and is_name(parts[1]):
            parts = [with_note(parts[0], parts[1].card)]
        if len(parts) < 2:
            cell = parts[0] if parts else BLANK
        else:
            cell = Cell(field.strip(' "'), parts=tuple(parts) if all(p.is_data for p in parts) else ())
        if len(self.fields) < _MOST_REMEMBERED and not cell.is_word:
            self.fields[field] = cell
        return cell

    def _cell(self, token: re.Match[str]) -> Cell:
        if digits := token["number"] or token["item"] or token["index"] or token["end"]:
            number = round(float(digits))
            cell = Cell(digits, number, self.numbering.get(number), read_card(token["listed"] or ""))
        else:
            cell = Cell(token[0], None, read_card(token["name"] or ""), read_card(token["note"] or ""))
        if cell.is_data and len(self.tokens) < _MOST_REMEMBERED and not token["index"]:
            self.tokens[token[0]] = cell
        return cell


def _split(line: str, separator: str | None) -> Iterable[str]:
    """As `str.split`, but a very long line goes piece by piece, to save memory."""
    if len(line) <= _PIECE:
        return line.split(separator)
    return chain.from_iterable(piece.split(separator) for piece in _pieces(line, separator or " "))


def _pieces(line: str, separator: str) -> Iterator[str]:
    start = 0
    while (end := line.find(separator, start + _PIECE)) >= 0:
        yield line[start:end]
        start = end + 1
    yield line[start:]


def is_name(cell: Cell) -> bool:
    return cell.card is not None and cell.number is None
