"""Sorting the lines of a board into headings, titles and lines of cards."""

import re
from enum import StrEnum
from typing import NamedTuple

from games.engine import Card

from ..errors import FormatError, Notice, left_out, quoted
from ..names import CARD, read_card
from ..text import lines_of

MAX_LENGTH = 20_000
_HEADINGS = {
    **dict.fromkeys(("foundations", "foundation", "founds"), "Foundations"),
    **dict.fromkeys(("freecells", "free cells", "freecell", "cells", "fc"), "Freecells"),
    **dict.fromkeys(("talon", "stock"), "Talon"),
    "waste": "Waste",
    "passes": "Passes",
}
_HEADING = re.compile(rf"[\s\"]*({'|'.join(_HEADINGS)}) ?:(.*)", re.IGNORECASE | re.ASCII)
_LABEL = re.compile(
    r"[\s\",;]*(?:(?P<kind>col(?:umn)?|pile|stack|cascade|tableau|row|[ct])"
    r"[ \",;\t]{0,3}(?P<named>[0-9]{1,2})\b[:.)]?|(?P<bare>[0-9]{1,2})[:.)]|:)",
    re.IGNORECASE | re.ASCII,
)
_WORD = re.compile(rf"{CARD}|[<>]|(?i:\w+ of \w+)|[^\s,;|\"'<>\[\]]+")
_GAP = re.compile(r"[-_.*]{1,4}")
_SOLVER_DISPLAY = re.compile(r"(?m)^[^:\n]*H-\w+ C-\w+ D-\w+ S-\w+ *\r?\n--- ")


class Order(StrEnum):
    """What the lines of cards stand for."""

    COLUMNS = "columns"
    ROWS = "rows"


class Word(NamedTuple):
    """A card, or a mark such as `-` where there is none."""

    text: str
    card: Card | None
    face_down: bool
    start: int
    end: int


class Line(NamedTuple):
    number: int | None = None
    text: str = ""

    @property
    def is_blank(self) -> bool:
        return not _WORD.search(self.text)

    def words(self, *, gaps: bool = False) -> list[Word]:
        """Raises FormatError for a word that is not a card, nor a gap where `gaps` are allowed."""
        words, down = [], False
        for match in _WORD.finditer(self.text):
            card = read_card(match[0])
            if match[0] == "<>"[down]:
                down = not down
            elif card or (gaps and _GAP.fullmatch(match[0])):
                words.append(Word(match[0], card, down, match.start() - down, match.end() + down))
            else:
                cause = f"{quoted(match[0])} is not a card. Write the rank, then the suit, as in TD."
                raise FormatError(cause, self.number)
        return words

    def cards(self) -> tuple[Card, ...]:
        return tuple(word.card for word in self.words() if word.card)


class Board(NamedTuple):
    headed: dict[str, Line]
    lines: list[Line]  # the rest, blank ones too, without their labels
    labelled: set[int | None]  # the numbers of the lines that had one
    order: Order | None  # what the labels say
    notes: list[Notice]

    @property
    def filled(self) -> list[Line]:
        return [line for line in self.lines if line.number in self.labelled or not line.is_blank]


def sort_lines(text: str) -> Board:
    if _SOLVER_DISPLAY.search(text):
        raise FormatError("This is fc-solve's display for people. Run fc-solve with -p, and give that board.")
    board = Board({}, [], set(), None, [])
    labels: list[tuple[int, int]] = []
    begun = False
    for number, content in lines_of(text):
        line = Line(number, content)
        if match := _HEADING.match(content):
            heading = _HEADINGS[match[1].lower()]
            if heading in board.headed:
                raise FormatError(f"This is a second “{heading}:” line. Give one position.", number)
            board.headed[heading] = Line(number, match[2])
        elif (label := _LABEL.match(content)) and not _is_title(rest := content[label.end() :]):
            begun = True
            board.lines.append(Line(number, rest))
            board.labelled.add(number)
            board = board._replace(
                order=Order.ROWS if (label["kind"] or "").lower() == "row" else Order.COLUMNS
            )
            if digits := label["named"] or label["bare"]:
                labels.append((number, int(digits)))
        elif line.is_blank:
            board.lines.append(line)
            continue
        elif begun or not _is_title(content):
            begun = True
            board.lines.append(line)
        else:
            board.notes.append(left_out(content, number))
        if not begun:
            board.lines.clear()
    _check_labels(labels)
    return board


def _is_title(text: str) -> bool:
    words = [word for word in _WORD.findall(text) if word not in "<>"]
    cards = [bool(read_card(word) or _GAP.fullmatch(word)) for word in words]
    return bool(cards) and not cards[0] and 2 * sum(cards) < len(cards)


def _check_labels(labels: list[tuple[int, int]]) -> None:
    for due, (line, label) in enumerate(labels, min(labels[0][1], 1) if labels else 1):
        # Move text calls the tenth column 0.
        if label not in (due, due % 10):
            raise FormatError(f"This line is numbered {label}, but {due} comes next.", line)
