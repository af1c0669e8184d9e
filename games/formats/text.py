"""From a file's bytes to plain lines, however it was saved."""

import re
from collections.abc import Iterable, Iterator

import webencodings

from games.engine.words import _

from .errors import FormatError

MAX_BYTES = 5 * 2**20
TOO_LONG = _("This is over the limit of {size} MB. Split it into smaller files.", size=MAX_BYTES >> 20)
NOT_TEXT = _("This is not plain text. Save the cards as text (.txt) or CSV in UTF-8, or paste them.")

_PIECE = 2**16  # a text is split this much at a time, so that its lines are never all held
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]|\x00[^\x00\x1a]")
_LINE_END = re.compile("\r\r\n|\r\n|[\r\n\u2028\u2029\x85]")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00\x1a\xad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
# A spreadsheet's #N/A stands where a card should, and must not vanish as a comment.
_COMMENT = re.compile(r"(?<!#)#(?!N/A|NAME\?|(?:REF|VALUE|NUM|NULL|DIV/0)!|#*[,;|\t]).*")
_TYPOGRAPHY = {
    **str.maketrans("−–—‐‑‒‘’“”♡♢♤♧", "------''\"\"♥♦♠♣"),
    **dict.fromkeys((0x0B, 0x0C, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000), ord(" ")),
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
}


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, or in UTF-16 with a byte order mark. Raises FormatError."""
    check_size(len(data))
    return "".join(decode_chunks([data]))


def decode_chunks(chunks: Iterable[bytes]) -> Iterator[str]:
    """As `decode`, piece by piece and with no limit on size."""
    for text in webencodings.iter_decode(chunks, "utf-8")[0]:
        if _CONTROL.search(text):
            raise FormatError(NOT_TEXT)
        yield text


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise FormatError(TOO_LONG)


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """As `numbered_lines`, without `#` comments. A line of comment alone is left out."""
    for number, line in numbered_lines(text):
        if (kept := without_comment(line)) == line or kept.strip(" \t\"'"):
            yield number, kept


def without_comment(line: str) -> str:
    return _COMMENT.sub("", line) if "#" in line else line


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """As `plain_lines`, for a whole text. Raises FormatError if it is too long."""
    check_size(len(text))
    return plain_lines(text[start : start + _PIECE] for start in range(0, len(text), _PIECE))


def plain_lines(pieces: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each line with its number, and without its typography. Markdown's fences are left out."""
    for number, line in enumerate(_split(pieces), 1):
        if not (line.isascii() and line.isprintable()):
            line = plain(line)
        if not line.startswith("```"):
            yield number, line


def plain(text: str) -> str:
    """The text with ordinary spaces, digits, dashes and quotes, and nothing invisible."""
    return _INVISIBLE.sub("", text).translate(_TYPOGRAPHY)


def _split(pieces: Iterable[str]) -> Iterator[str]:
    unfinished = ""
    for piece in pieces:
        text = unfinished + piece
        if not (unfinished.endswith("\r") or _LINE_END.search(piece)) and len(text) <= MAX_BYTES:
            unfinished = text
            continue
        # A line end may lie across two pieces.
        held = text[-2:] if text.endswith("\r\r") else "\r" * text.endswith("\r")
        *lines, unfinished = _LINE_END.split(text.removesuffix(held))
        yield from lines
        if len(unfinished) > MAX_BYTES:
            raise FormatError(
                _("A line is longer than {size} MB. Write one number a line.", size=MAX_BYTES >> 20)
            )
        unfinished += held
    if unfinished:
        yield unfinished.rstrip("\r")
