"""From a file's bytes to plain lines, however it was saved."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from charset_normalizer import from_bytes

from .errors import FormatError

MAX_BYTES = 5 * 2**20
# A stream's encoding is judged from this much.
HEAD_BYTES = 2**12
NOT_TEXT = "This is not plain text. Save the cards as a plain text (.txt) or CSV file, or paste them."

_PIECE = 2**16  # a text is split this much at a time, so that its lines are never all held
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]|\x00[^\x00\x1a]")
_LINE_END = re.compile("\r\r\n|\r\n|[\r\n\u2028\u2029\x85]")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00\x1a\xad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
# A spreadsheet's #N/A stands where a card should, and must not vanish as a comment.
_COMMENT = re.compile(r"(?<!#)#(?!N/A|NAME\?|(?:REF|VALUE|NUM|NULL|DIV/0)!|#*[,;|\t]).*")
# In "Deal #617: ..." and "#617: 3a ..." the mark belongs to a label.
_BARE_NUMBER_SIGN = re.compile(r"""^[\s"]*#(?=[0-9]+:["\s,;]*(?:[0-9]\w{0,3}|\w\w)\b)""")
_NUMBER_SIGN = re.compile(r"(?i)#(?<=(?:deal|deck|game) #)(?=\d)")
_TYPOGRAPHY = {
    **str.maketrans("−–—‐‑‒‘’“”♡♢♤♧", "------''\"\"♥♦♠♣"),
    **dict.fromkeys((0x0B, 0x0C, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000), ord(" ")),
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
}


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252. Raises FormatError for any other file."""
    check_size(len(data))
    return "".join(_decoded([data], data))


def decode_chunks(chunks: Iterable[bytes]) -> Iterator[str]:
    """As `decode`, piece by piece and with no limit on size."""
    rest, head = iter(chunks), b""
    while len(head) < HEAD_BYTES and (chunk := next(rest, b"")):
        head += chunk
    end = len(head)
    if end >= HEAD_BYTES:
        # The sample must not end in the middle of a character.
        end = next((cut for cut in range(end - end % 4, 0, -4) if head[cut - 2 : cut].isascii()), end)
    return _decoded(chain([head], rest), head[:end])


def _decoded(chunks: Iterable[bytes], sample: bytes) -> Iterator[str]:
    # Cards are digits and symbols, which the library scores as garbled. So its score only rules out an
    # encoding that has no mark and is not UTF-8, and those two come first.
    matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    ranks = {
        (not match.bom, "utf_8" not in match.could_be_from_charset, match.chaos): match
        for match in reversed(list(matches))
        if not _CONTROL.search(str(match), 0, HEAD_BYTES)
    }
    match = ranks[min(ranks)] if ranks and min(ranks) < (True, True, 1) else None
    if match is None:
        raise FormatError(NOT_TEXT)
    for text in codecs.iterdecode(chunks, match.encoding, "replace"):
        if _CONTROL.search(text):
            raise FormatError(NOT_TEXT)
        yield text.removeprefix("\ufeff")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise FormatError(f"This is over the limit of {MAX_BYTES >> 20} MB. Split it into smaller files.")


def lines_of(text: str, no_comment: re.Pattern[str] | None = None) -> Iterator[tuple[int, str]]:
    """As `plain_lines`, for a whole text. Raises FormatError if it is too long."""
    check_size(len(text))
    return plain_lines((text[start : start + _PIECE] for start in range(0, len(text), _PIECE)), no_comment)


def plain_lines(
    pieces: Iterable[str], no_comment: re.Pattern[str] | None = None
) -> Iterator[tuple[int, str]]:
    """Each line with its number, without its comment or typography. A line of comment alone is left out.

    A line that `no_comment` matches keeps its number signs.
    """
    for number, line in enumerate(_split(pieces), 1):
        if not (line.isascii() and line.isprintable()):
            line = plain(line)
        if "#" in line and not (no_comment and no_comment.fullmatch(line)):
            line = _COMMENT.sub("", _NUMBER_SIGN.sub("", _BARE_NUMBER_SIGN.sub("Deal ", line)))
            if not line.strip(" \t\"'"):
                continue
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
            raise FormatError(f"A line is longer than {MAX_BYTES >> 20} MB. Write one number a line.")
        unfinished += held
    if unfinished:
        yield unfinished.rstrip("\r")
