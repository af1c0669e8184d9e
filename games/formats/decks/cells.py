"""The grammar of a line: cells, each a number or a card's name with perhaps a note, or else a title."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine import Card
from games.engine.words import Message, _

from ..names import CARD, read_card
from .deck import Numbering

END_OF_DECK, END_OF_FILE = 0, -1
SEPARATORS = "\t;|,"
HEADING = re.compile(r"(?i)\s*(?:deck|game|deal) ?#?[0-9]+\b:?[,;|\t]? ?")
SUIT = re.compile(r"(?i)heart|diam|club|spad|[♣♦♥♠]|^[cdhs]$")
DECIMAL_COMMA = re.compile(r'(?<![^;\t"])(-?[0-9]+),0+(?![^;\t"])')
# "#16", "###" and "#N/A" stand where a card could be.
COMMENT = re.compile(rf'#(?<![^\s,;|"]#)(?![0-9]|{CARD}|N/A|[A-Z/0]+[!?]|##(?!#| *[^\W\d])).*')
# A spreadsheet may save 16 as 16.0 or 1.60E+01. A dash that is not in UTF-8 arrives as U+FFFD.
_NUMBER = r"[+-]?(?:[0-9]{1,15}(?:\.0*)?(?:[Ee]\+?00?)?|[0-9]\.[0-9]0*[Ee]\+?0?1)"
_CELL = re.compile(rf"(?:({CARD})|({_NUMBER}))(?: \(([^()]*)\)| ?[-=:\ufffd] ?({CARD}))?(?!\S| of )")
_TOKEN = re.compile(rf"{_CELL.pattern}|\S+ of \S+|\S+")
_JOINED = re.compile(r'"([^"]*)"|[,;|\t ]?(\([^()]{0,80}\))|[,;|\t]([Oo][Ff])[,;|\t]')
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
    gap: Message | None = None  # for a sign that a card was lost, which a whole deck refutes

    @property
    def is_end(self) -> bool:
        return self.number in (END_OF_DECK, END_OF_FILE)

    @property
    def is_data(self) -> bool:
        return self.number is not None or self.card is not None


EMPTY = Cell("", gap=_("A cell is empty, so a card may be lost. Write the card, or close the gap."))
Entry = tuple[int, Cell]  # a line's number, and a cell of it


def read_cell(numbering: Numbering, field: str) -> Cell:
    text = " ".join(field.strip(SEPARATORS + " \0").split())
    if not (match := _CELL.fullmatch(text)):
        return Cell(text) if text else EMPTY
    name, digits, note, aside = match.groups()
    number = round(float(digits)) if digits else None
    card = read_card(name) if name else numbering.get(number)
    return Cell(name or digits, number, card, read_card((note or aside or "").removeprefix("the ")))


def fields(text: str, separator: str) -> Iterator[str]:
    """With no separator, spaces part the cells, but not those within a name or a note."""
    if separator or not re.search(r"[^-0-9\s\0]", text):
        return iter(text.split(separator or None))
    return (token[0] for token in _TOKEN.finditer(text.strip(SEPARATORS)))


def parts(line: str, *, has_decimal_commas: bool) -> list[str]:
    """The line without its comment and quotes, after its `Deck N:` if it has one."""
    line = COMMENT.sub("", line)
    if has_decimal_commas or re.search('[;\t"]', line):
        line = DECIMAL_COMMA.sub(r"\1", line)
    if '"' in line:
        line = _JOINED.sub(_unsplit, line).replace('"', "")
    if re.search("[(fF]", line):
        line = _JOINED.sub(_unsplit, line)
    line = line.rstrip(SEPARATORS + " ]").removeprefix("[")
    label = HEADING.match(line)
    if label and not HEADING.match(line, label.end()) and _CELL.search(re.sub("[,;|]", " ", line[-9:])):
        return [label[0].strip(SEPARATORS + " "), line[label.end() :]]
    return [line]


def _unsplit(match: re.Match[str]) -> str:
    """What is in quotes or brackets is one cell, and so is `3,of,clubs`."""
    text = re.sub(r'[,;|\t"]', " ", match[match.lastindex or 0])
    return text if match.lastindex == 1 else f" {text}" + " " * (match.lastindex == 3)


def is_title(text: str, cells: Sequence[Cell]) -> bool:
    """Words that say what follows, or a sentence. A card may not begin it, nor numbers outdo its words."""
    if cells[0].card or 2 * sum(cell.is_data for cell in cells) > len(cells) - cells.count(EMPTY):
        return False
    text = text[:200].strip()
    return bool(_TITLE.search(text) or (len(re.findall(r"[^\W\d]{3,}", text)) > 2 and not SUIT.search(text)))
