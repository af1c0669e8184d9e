"""The moves in a solution, picked out of titles, numbering and fc-solve's other output."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from games.engine.piles import CELL_NAMES, COLUMN_NAMES

from .errors import FormatError
from .notation import MOVE, TURN_SPELLINGS
from .text import lines_of, quoted

MAX_MOVES = 10_000

_SOLVER_TALK = re.compile(r"\s*(?:-=-=-=|This game is solve?able|Total number of states|This scan generated)")
_NO_SOLUTION = re.compile(r"I could not solve this game|Iterations count exceeded")
_SOLVER_RULE, _STEP_RULE = "-=-=-=", "=" * 20
_SPELT_OUT = re.compile(
    r"Move (?:a card|([0-9]{1,2}) cards) from (stack|freecell) ([0-9]) "
    r"to (?:(stack|freecell) ([0-9])|the foundations)"
)
# "Move:", "Deal 617:", or a move's number.
_LABEL = re.compile(r"^[^:]{0,40}[^\W\d]{3}[^:]{0,40}:|(?<!\S)[0-9]{1,5}(?:[.)](?!0\b)|:)(?=\s*\w)")
_WORD = re.compile(r"[^\s,;|\"']+")
_ARROW = re.compile("(?<=.)(?:->?|→)(?=.)")


class Written(NamedTuple):
    line: int
    text: str


def written_moves(text: str) -> list[Written]:
    """Each move as it is written. Raises FormatError."""
    moves: list[Written] = []
    prose: Written | None = None
    for number, line in _move_lines(text):
        words = _WORD.findall(_LABEL.sub("", line))
        if _is_prose(words):
            prose = prose or (Written(number, line) if moves else None)
            continue
        if prose and words:
            raise _not_a_move(prose)
        for word in words:
            if not (move := _as_move(word)):
                raise _not_a_move(Written(number, word))
            moves.append(Written(number, move))
            if len(moves) > MAX_MOVES:
                raise FormatError(f"This is over the limit of {MAX_MOVES:,} moves. Give one solution.")
    if not moves and _SOLVER_RULE in text:
        raise FormatError("This output of fc-solve has no moves in it. Run fc-solve with -m -snx.")
    if not moves:
        raise FormatError("There are no moves here. Write each as source, then destination: 3a 32 7b")
    return moves


def _move_lines(text: str) -> Iterator[tuple[int, str]]:
    # Between its rules fc-solve draws boards, whose cards would pass for moves.
    in_steps = _STEP_RULE in text and _SOLVER_RULE in text
    for number, line in lines_of(text):
        if not line.strip():
            continue
        if _NO_SOLUTION.match(line):
            raise FormatError("fc-solve found no solution, so there are no moves to check.", number)
        if match := _SPELT_OUT.match(line):
            size, *piles = match.groups()
            count = f"v{int(size):x}" if int(size or 1) > 1 else ""
            yield number, _pile(*piles[:2]) + _pile(*piles[2:]) + count
        elif line.startswith("Move:") if in_steps else not _SOLVER_TALK.match(line):
            yield number, line


def _pile(kind: str | None, index: str | None) -> str:
    return (COLUMN_NAMES if kind == "stack" else CELL_NAMES)[int(index)] if index else "h"


def _as_move(word: str) -> str:
    """The word as plain move text; empty if it is no move."""
    plain = _ARROW.sub("", word.lower().removesuffix(".0").removesuffix("."))
    match = MOVE.fullmatch(plain)
    return plain if plain in TURN_SPELLINGS or (match and match[1] != "h") else ""


def _is_prose(words: list[str]) -> bool:
    """Whether the line is a title or a footer, rather than moves with a slip among them."""
    if not words or _as_move(words[0]):
        return False
    others = [word for word in words if not _as_move(word)]
    return 2 * len(others) >= len(words) and any(len(word) > 2 for word in others)


def _not_a_move(word: Written) -> FormatError:
    cause = f"{quoted(word.text)} is not a move. Write the source, then the destination, as in 3a."
    return FormatError(cause, word.line)
