"""Sorting the lines of a board into headed lines, titles and lines of cards."""

import re
from enum import StrEnum
from typing import NamedTuple

from games.engine import Card
from games.engine.words import _

from ..errors import FormatError, Notice, left_out, quoted
from ..names import CARD, read_card
from ..text import lines_of

MAX_LENGTH = 20_000
UNKNOWN = "??"
_HEADINGS = {
    **dict.fromkeys(("foundations", "foundation", "founds", "home", "removed"), "Foundations"),
    **dict.fromkeys(("freecells", "free cells", "freecell", "cells", "fc"), "Freecells"),
    "stock": "Talon",
    **{name.lower(): name for name in ("Talon", "Waste", "Reserve", "Base", "Passes", "Redeals", "Shuffle")},
}
_HEADING = re.compile(rf"(?ai)[\s\",;]*({'|'.join(_HEADINGS)}) ?:(.*)")
_LABEL = re.compile(
    r"(?ai)[\s\",;]*(?:(?P<kind>col(?:umn)?|pile|stack|cascade|tableau|row|[ct])"
    r"[ \",;\t]{0,3}(?P<named>[0-9]{1,2})\b[:.)]?|(?P<bare>[0-9]{1,2})[:.)]|:)"
)
_WORD = re.compile(rf"{CARD}|[<>/]|(?i:\w+ of \w+)|[^\s,;|\"'<>/\[\]]+")
_GAP = re.compile(r"[-_.*]{1,4}")
# Klondike-Solver writes the stock between arrows.
_ARROWS = re.compile(r"^[\s\",;]*==>|<==[\s\",;]*$")
_SOLVER_DISPLAY = re.compile(r"(?m)^[^:\n]*H-\w+ C-\w+ D-\w+ S-\w+ *\r?\n--- ")


class Order(StrEnum):
    """What the lines of cards stand for."""

    COLUMNS = "columns"
    ROWS = "rows"


class Word(NamedTuple):
    """A card, `??` for one that is not known, or a mark such as `-` where there is none."""

    text: str
    card: Card | None
    face_down: bool = False
    line: int | None = None
    start: int = 0
    end: int = 0

    @property
    def is_gap(self) -> bool:
        return not self.card and self.text != UNKNOWN


class Line(NamedTuple):
    number: int | None = None
    text: str = ""
    has_label: bool = False

    @property
    def tokens(self) -> list[str]:
        return _WORD.findall(self.text)

    def words(self, *, gaps: bool = False) -> list[Word]:
        """Raises FormatError for a word that is not a card, nor a gap where `gaps` are allowed."""
        words, down = [], False
        for match in _WORD.finditer(self.text):
            text, card = match[0], read_card(match[0])
            if text == "<>"[down]:
                down = not down
            elif card or text == UNKNOWN or (gaps and _GAP.fullmatch(text)):
                span = match.start() - down, match.end() + down
                words.append(Word(text, card, down or text == UNKNOWN, self.number, *span))
            else:
                raise not_a_card(text, self.number)
        return words


class Board(NamedTuple):
    headed: dict[str, Line]
    shuffles: list[Line]
    lines: list[Line]  # the rest, blank ones too, without their labels
    notes: list[Notice]
    order: Order | None = None  # what the labels say

    @property
    def filled(self) -> list[Line]:
        return [line for line in self.lines if line.has_label or line.tokens]


def not_a_card(text: str, line: int | None = None) -> FormatError:
    return FormatError(
        _("{text} is not a card. Write the rank, then the suit, as in TD.", text=quoted(text)), line
    )


def sort_lines(text: str) -> Board:
    if _SOLVER_DISPLAY.search(text):
        raise FormatError(
            _("This is fc-solve's display for people. Run fc-solve with -p, and give that board.")
        )
    board, due, begun = Board({}, [], [], []), None, False
    for number, content in lines_of(text):
        line = Line(number, content)
        if match := _HEADING.match(content):
            heading, line = _HEADINGS[match[1].lower()], Line(number, _ARROWS.sub("", match[2]))
            if heading == "Shuffle":
                board.shuffles.append(line)
            elif board.headed.setdefault(heading, line) != line:
                raise FormatError(
                    _("This is a second “{name}:” line. Give one position.", name=heading), number
                )
        elif (label := _LABEL.match(content)) and not _is_title(
            rest := Line(number, content[label.end() :], True)
        ):
            if digits := label["named"] or label["bare"]:
                due = min(int(digits), 1) if due is None else due + 1
                # Move text calls the tenth column 0.
                if int(digits) not in (due, due % 10):
                    cause = _("This line is numbered {found}, but {due} comes next.", found=digits, due=due)
                    raise FormatError(cause, number)
            board = board._replace(
                order=Order.ROWS if (label["kind"] or "").lower() == "row" else Order.COLUMNS
            )
            board.lines.append(rest)
            begun = True
        elif not begun and _is_title(line):
            board.notes.append(left_out(content, number))
        else:
            board.lines.append(line)
            begun = begun or bool(line.tokens)
            continue
        if not begun:
            board.lines.clear()
    return board


def _is_title(line: Line) -> bool:
    """It does not begin with a card, and most of its words are none."""
    words = [word for word in line.tokens if word not in "<>"]
    cards = [bool(read_card(word) or word == UNKNOWN or _GAP.fullmatch(word)) for word in words]
    return bool(cards) and not cards[0] and 2 * sum(cards) < len(cards)
