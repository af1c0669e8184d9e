"""One line of a deck file: its numbers, card names, notes and stray words."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, groupby, repeat
from typing import NamedTuple

from games.engine import Card

from .errors import FormatError
from .names import CARD, RANK, read_card

END_OF_DECK, END_OF_FILE = 0, -1
MAX_ENTRIES = 1_200_000


class Entry(NamedTuple):
    """A number, a card's name, or text that is neither."""

    line: int
    text: str
    number: int | None = None
    card: Card | None = None
    note: Card | None = None
    place: int | None = None  # its cell or its distance from the margin, where the line shows one
    prose: bool = False  # a whole line of words, such as a title

    @property
    def is_word(self) -> bool:
        return self.number is None and self.card is None

    @property
    def is_card(self) -> bool:
        return self.card is not None or 1 <= (self.number or 0) <= 52


Row = list[Entry]

_PLAIN = {str(number): number for number in range(END_OF_FILE, 53)}
_LETTER = r"""[^\s,;|"'()\[\]]"""
# Whole numbers only, though a spreadsheet may save 16 as 16.0 or 1.60E+01.
_NUMBER = r"[+-]?(?:[0-9]{1,15}(?:\.0*)?(?:[Ee]\+?00?)?|[0-9]\.[0-9]0*[Ee]\+?0?1)"
_TOKEN = re.compile(
    rf"(?P<separator>[,;|\t])|\((?P<note>[^()]*)\)|[-=] ?(?P<aside>{CARD})|(?P<name>{CARD})"
    rf"|(?P<misspelt>(?i:\b(?:{RANK}|[0-9]{{1,2}}) of \w+))"
    rf"|(?P<number>{_NUMBER})(?!{_LETTER})|(?P<word>{_LETTER}+|[()])"
)
_LABEL = re.compile(r'(?i)^[ "]*(?:deck|game|deal) ?[0-9]*"?(?: ?:|(?<=[0-9"])[,;\t])')
_DECIMAL_COMMA = re.compile(r'(?:^|(?<=[;\t"]))(-?[0-9]+),0+(?=[;\t"]|$)')
# A slip of the finger or a spreadsheet's error, which must not pass for a title and shift every card.
_SLIP = re.compile(r"(?=.*[0-9])(?!.*[^\W\d]{2}).{1,5}|#.*|(?i:n/?a|nan|null|none|-?inf(?:inity)?|error)|\?+")


def read_rows(lines: Iterable[tuple[int, str]]) -> Iterator[Row]:
    """The entries of each line that has any."""
    for number, line in lines:
        if line in _PLAIN:
            yield [Entry(number, line, _PLAIN[line])]
        elif line.strip(' \t,;"') and (row := _plain_row(number, line) or _read_row(number, line)):
            yield row


def _plain_row(number: int, line: str) -> Row | None:
    """A quick way through the usual line of several numbers."""
    for separator in ", ;\t":
        cells = line.split(separator, MAX_ENTRIES)
        if all(map(_PLAIN.__contains__, cells)):
            places: Iterator[int | None] = repeat(None) if separator == " " else count()
            return [Entry(number, cell, _PLAIN[cell], None, None, next(places)) for cell in cells]
    return None


def _read_row(number: int, line: str) -> Row:
    line = _LABEL.sub("", line)
    if re.search('[;\t"]', line):
        line = _DECIMAL_COMMA.sub(r"\1", line)
    in_cells, aligned = bool(re.search("[,;|\t]", line)), line.startswith(" ") or "  " in line.rstrip()
    row: Row = []
    cell, slipped = 0, False
    for token in _TOKEN.finditer(line):
        kind, place = token.lastgroup, cell if in_cells else token.start() if aligned else None
        if kind == "separator":
            cell += 1
        elif kind == "number":
            row.append(Entry(number, token[0], round(float(token[0])), None, None, place))
        elif kind in ("note", "aside") and row:
            row[-1] = row[-1]._replace(note=read_card(token[kind].strip().removeprefix("the ")))
        else:
            row.append(Entry(number, token[0], card=read_card(token[0]), place=place))
            slipped = slipped or kind == "misspelt"
        check_count(len(row))
    if not any(entry.is_word for entry in row):
        return with_names_as_notes(row)
    if row[0].number in (END_OF_DECK, END_OF_FILE) and re.match(r"(?i)end\b", row[1].text):
        return row[:1]
    if in_cells and _begins_with_a_cell_of_data(row):
        return _with_cells_whole(row)
    if not slipped and _is_prose(row):
        return [Entry(number, line.strip(' \t,;"'), prose=True)]
    return row


def with_names_as_notes(row: Row) -> Row:
    """Read `16,3 of diamonds` as a number with its note."""
    numbers, names = (row[1:], row[:1]) if len(row) == 2 and row[0].card else (row[::2], row[1::2])
    if len(row) % 2 or not all((a.number or 0) > 0 and b.card for a, b in zip(numbers, names, strict=True)):
        return row
    return [entry._replace(note=name.card) for entry, name in zip(numbers, names, strict=True)]


def _begins_with_a_cell_of_data(row: Row) -> bool:
    first = row[0]
    return (first.is_card or first.number in (END_OF_DECK, END_OF_FILE)) and row[1].place != first.place


def _with_cells_whole(row: Row) -> Row:
    """Make one word of each cell that has a word in it."""
    whole: Row = []
    for place, group in groupby(row, key=lambda entry: entry.place):
        cell = list(group)
        if any(entry.is_word for entry in cell):
            cell = [Entry(row[0].line, " ".join(entry.text for entry in cell), place=place)]
        whole += cell
    return whole


def _is_prose(row: Row) -> bool:
    words = [entry.text for entry in row if entry.is_word]
    if len(words) < sum(entry.is_card for entry in row) or all(map(_SLIP.fullmatch, words)):
        return False
    if row[0].is_word or any((entry.number or 0) > 999 for entry in row):
        return True
    return row[0].is_card and (len(words) > 1 or words[0].lower() in ("cards", "decks", "deals", "games"))


def check_count(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise FormatError(
            f"A file with several numbers a line may hold {MAX_ENTRIES:,} at most. "
            "Split it, or write one number a line."
        )
