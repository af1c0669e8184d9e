"""The moves in a solution, picked out of titles, numbering and the other output of solvers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from games.engine import Rules
from games.engine.piles import CELL_NAMES, COLUMN_NAMES

from .errors import FormatError, Notice, left_out, quoted
from .names import CARD
from .notation import CARD_MOVE, TURN_SPELLINGS, how_to_write, pile_move
from .text import lines_of

MAX_MOVES = 10_000
MOST_OTHER_LINES = 1000
LONGEST_LINE = 30 * MAX_MOVES
SOLVER_RULE = "-=-=-="

_SOLVER_TALK = re.compile(r"\s*(?:-=-=-=|This game is solve?able|Total number of states|This scan generated)")
_NO_SOLUTION = re.compile(r"I could not solve this game|Iterations count exceeded")
_STEP_RULE = "=" * 20
_SPELT_OUT = re.compile(
    r"Move (?:a card|([0-9]{1,2}) cards) from (stack|freecell) ([0-9]) "
    r"to (?:(stack|freecell) ([0-9])|the foundations)"
)
# What our own commands print, as a sentence or as JSON.
_OUR_LINE = re.compile(
    r'(?:Deal [0-9]+|Board): [a-z ]+ [0-9,]+ moves?: (.*)|\{"deal": [^{}]{0,200}"moves": "([^"]*)"'
)
_TITLE = re.compile(r"[^:]{0,40}[^\W\d]{3}[^:]{0,40}:")
_NUMBERING = re.compile(r"(?<!\S)[0-9]{1,5}(?:[.)](?!0\b)|:)(?=\s*[\w♣♦♥♠])")
_WORD = re.compile(r"[^\s,;|\"']+")
_CARD_WORD = re.compile(rf"{CARD}(?: ?\+ ?{CARD}|@[0-9])?(?![\w+])|{_WORD.pattern}")
_ARROW = re.compile("(?<=.)(?:->?|→)(?=.)")


class Written(NamedTuple):
    line: int
    text: str


def written_moves(text: str, rules: Rules) -> tuple[list[Written], list[Notice]]:
    """Each move as it is written, and the text that was left out. Raises FormatError."""
    moves: list[Written] = []
    notes: list[Notice] = []
    footer: Written | None = None
    for number, line in _move_lines(text):
        if len(line) > LONGEST_LINE or len(notes) > MOST_OTHER_LINES:
            raise FormatError(f"This is not a solution. {how_to_write(rules)}", number)
        line = line.removeprefix("Move:")
        title = match[0] if (match := _TITLE.match(line)) else ""
        rest = _NUMBERING.sub("", line[len(title) :])
        words = (_CARD_WORD if not rules.columns else _WORD).findall(rest)
        if _is_prose(words, rules) or (title and not words):
            footer = footer or (Written(number, line) if moves and words else None)
            notes.append(left_out(line, number))
            continue
        if footer and words:
            raise _not_a_move(footer, rules)
        if title and not re.fullmatch("(?i)move ?[0-9]*:", title):
            notes.append(left_out(title, number))
        for word in words:
            if not (move := _as_move(word, rules)):
                raise _not_a_move(Written(number, word), rules)
            moves.append(Written(number, move))
            if len(moves) > MAX_MOVES:
                raise FormatError(f"This is over the limit of {MAX_MOVES:,} moves. Give one solution.")
    if not moves and SOLVER_RULE in text:
        raise FormatError("This output of fc-solve has no moves in it. Run fc-solve with -m -snx.")
    if not moves:
        raise FormatError(f"There are no moves here. {how_to_write(rules)}")
    return moves, notes


def _move_lines(text: str) -> Iterator[tuple[int, str]]:
    # Between its rules fc-solve draws boards, whose cards would pass for moves.
    in_steps = _STEP_RULE in text and SOLVER_RULE in text
    has_ours = False
    for number, line in lines_of(text):
        if not line.strip():
            continue
        if _NO_SOLUTION.match(line):
            raise FormatError("fc-solve found no solution, so there are no moves to check.", number)
        if match := _OUR_LINE.match(line):
            if has_ours:
                raise FormatError("This is a second solution. Give one.", number)
            has_ours = True
            yield number, match[1] or match[2] or ""
        elif match := _SPELT_OUT.match(line):
            size, *piles = match.groups()
            count = f"v{int(size or 1):x}" if int(size or 1) > 1 else ""
            yield number, _pile(*piles[:2]) + _pile(*piles[2:]) + count
        elif line.startswith("Move:") if in_steps else not _SOLVER_TALK.match(line):
            yield number, line


def _pile(kind: str | None, index: str | None) -> str:
    return (COLUMN_NAMES if kind == "stack" else CELL_NAMES)[int(index)] if index else "h"


def _as_move(word: str, rules: Rules) -> str:
    """The word as plain move text; empty if it is no move."""
    plain = _ARROW.sub("", word.lower().removesuffix(".0").removesuffix("."))
    if plain in TURN_SPELLINGS:
        return plain
    if not rules.columns:
        match = CARD_MOVE.fullmatch(word)
        return word if match and (rules.pairs or not match[2]) else ""
    return next(
        (
            each
            for each in (plain, word.lower())
            if pile_move(rules).fullmatch(each) and ("-" in each) == rules.numbers_piles
        ),
        "",
    )


def _is_prose(words: list[str], rules: Rules) -> bool:
    """Whether the line is a title or a footer, rather than moves with a slip among them."""
    if len(words) > 1 and words[0].isdigit() and len(words[1]) > 3 and words[1].rstrip(".").isalpha():
        return not any(_as_move(word, rules) and not word.isdigit() for word in words[2:])  # "95 moves"
    if not words or _as_move(words[0], rules):
        return False
    others = [word for word in words if not _as_move(word, rules) and "+" not in word]
    return 2 * len(others) >= len(words) and any(len(word) > 2 for word in others)


def _not_a_move(word: Written, rules: Rules) -> FormatError:
    return FormatError(f"{quoted(word.text)} is not a move. {how_to_write(rules)}", word.line)
