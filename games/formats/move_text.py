"""The moves in a solution, picked out of titles, numbering and the other output of solvers."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from games.engine import Rules
from games.engine.piles import CELL_NAMES, COLUMN_NAMES
from games.engine.words import Large, _

from .errors import FormatError, Notice, left_out
from .names import CARD
from .notation import CARD_MOVE, TURN_SPELLINGS, how_to_write, not_a_move, pile_move
from .text import numbered_lines, without_comment

MAX_MOVES = 10_000
MOST_OTHER_LINES = 1000
MOST_TEXT = 40 * MAX_MOVES  # each line counts for ten characters more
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
# "#617", "FreeCell deal #617:" or "Deal 617", which moves may follow on the same line.
# "# 32" begins a comment, since 32 is a move.
_DEAL = re.compile(
    r"(?i)(?:[^#0-9]{0,40}#(?: (?=[0-9]{3}))?|[^#0-9]{0,40}\b(?:deal|game)[\s\",;]{1,3})"
    r"[0-9]+(?:,[0-9]{3})*\b[:.]?"
)
_TITLE = re.compile(r"[^:]{0,40}[^\W\d]{3}[^:]{0,40}:")
_NUMBERING = re.compile(r"(?<!\S)[0-9]{1,5}(?:[.)](?!0\b)|:)(?=\s*[\w♣♦♥♠])")
_WORD = re.compile(r"[^\s,;|\"']+")
_CARD_WORD = re.compile(rf"{CARD}(?: ?\+ ?{CARD}|@[0-9])?(?![\w+])|{_WORD.pattern}")


class Written(NamedTuple):
    line: int
    text: str


def written_moves(text: str, rules: Rules) -> tuple[list[Written], list[Notice]]:
    """Each move as it is written, and the text that was left out. Raises FormatError.

    Words may stand above the moves, below them, or before a colon. Nothing that holds a move is left out.
    """
    moves: list[Written] = []
    notes: list[Notice] = []
    footer: Written | None = None
    size = 0
    for number, line in _move_lines(text):
        size += len(line) + 10
        if size > MOST_TEXT or len(notes) > MOST_OTHER_LINES:
            raise FormatError(_("This is not a solution. {advice}", advice=how_to_write(rules)), number)
        title, words = _parted(line.removeprefix("Move:"), rules, is_first=not moves)
        if _is_prose(words, rules) or (title and not words):
            footer = footer or (Written(number, line) if moves and words else None)
            notes.append(left_out(line, number))
            continue
        if footer and words:
            raise not_a_move(footer.text, rules, footer.line)
        if title and not re.fullmatch("(?i)move ?[0-9]*:", title):
            notes.append(left_out(title, number))
        for word in words:
            if not (move := _as_move(word, rules)):
                raise not_a_move(word, rules, number)
            moves.append(Written(number, move))
        if len(moves) > MAX_MOVES:
            raise FormatError(
                _("This is over the limit of {most} moves. Give one solution.", most=Large(MAX_MOVES))
            )
    if not moves and SOLVER_RULE in text:
        raise FormatError(_("This output of fc-solve has no moves in it. Run fc-solve with -m -snx."))
    if not moves:
        raise FormatError(_("There are no moves here. {advice}", advice=how_to_write(rules)))
    return moves, notes


def _parted(line: str, rules: Rules, *, is_first: bool) -> tuple[str, list[str]]:
    """A line's title, if it has one, and its other words."""

    def words(text: str) -> list[str]:
        return (_WORD if rules.columns else _CARD_WORD).findall(_NUMBERING.sub("", without_comment(text)))

    if is_first and (deal := _DEAL.match(line)) and not _holds_moves(_WORD.findall(deal[0]), rules):
        title, rest = _parted(line[deal.end() :], rules, is_first=False)
        # "#2 tries 3a first" is a comment, and "#617 3a 32" is not.
        if rest and _as_move(rest[0], rules) and not _is_prose(rest, rules):
            return deal[0] + title, rest
    match = _TITLE.match(without_comment(line))
    title = match[0] if match and not _holds_moves(words(match[0][:-1]), rules) else ""
    return title, words(line[len(title) :])


def _move_lines(text: str) -> Iterator[tuple[int, str]]:
    # Between its rules fc-solve draws boards, whose cards would pass for moves.
    in_steps = _STEP_RULE in text and SOLVER_RULE in text
    has_ours = False
    for number, line in numbered_lines(text):
        if not line.strip():
            continue
        if _NO_SOLUTION.match(line):
            raise FormatError(_("fc-solve found no solution, so there are no moves to check."), number)
        if match := _OUR_LINE.match(line):
            if has_ours:
                raise FormatError(_("This is a second solution. Give one."), number)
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
    plain = word.lower().removesuffix(".0").removesuffix(".")
    plain = re.sub("(?<=.)(?:->?|→)(?=.)", "-" * rules.numbers_piles, plain)
    if plain in TURN_SPELLINGS:
        return plain
    if rules.columns:
        return plain if pile_move(rules).fullmatch(plain) else ""
    match = CARD_MOVE.fullmatch(word.removesuffix("."))
    return match[0] if match and (rules.pairs or not match[2]) else ""


def _holds_moves(words: list[str], rules: Rules) -> bool:
    """A number or a word alone, such as 24 or "be", is taken for a move only beside another."""
    moves = [_as_move(word, rules) for word in words]
    return any(a and b for a, b in pairwise(moves)) or any(
        move and not (move.isdigit() or move.isalpha()) for move in moves
    )


def _is_prose(words: list[str], rules: Rules) -> bool:
    """Whether the line is a title or a footer, rather than moves with a slip among them."""
    if len(words) == 1 and re.fullmatch("[0-9]{3,}", words[0]):
        return True
    spelt = [word for word in words if re.search(r"[^\W\d]{3}", word) and not _as_move(word, rules)]
    return sum(map(len, spelt)) > 3 and not _holds_moves(words, rules)
