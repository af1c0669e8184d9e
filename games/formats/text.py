"""From a file's bytes to plain lines, however it was saved."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from .errors import FormatError

MAX_BYTES = 5 * 2**20
# Enough of a file to know its kind and its encoding.
HEAD_BYTES = 32

_TYPE_IT = "Type or paste the cards as plain text instead."
_SAVE_IT = "Save it as plain text (.txt) or CSV, and try again."
_NOT_TEXT = (
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0", "a picture", _TYPE_IT),
    (rb"....ftyp(?:hei|avi|mif)|<svg", "a picture", _TYPE_IT),
    (rb"%PDF-", "a PDF", "Copy its text and paste that, or save it as plain text (.txt)."),
    (rb"PK\x03\x04.*(?:xl/|opendocument\.spreadsheet|\.iwa)", "a workbook", _SAVE_IT),
    (rb"PK\x03\x04.*(?:word/|opendocument\.text)|\{\\rtf", "a word processor's document", _SAVE_IT),
    (rb"\xd0\xcf\x11\xe0|PK\x03\x04.*\[Content_Types\]", "an Office workbook or document", _SAVE_IT),
    (rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY", "an archive", "Unpack it first."),
    (rb"(?i:(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml))", "a web page or XML", _SAVE_IT),
)
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Bytes that are not UTF-8 are nearly always from Windows.
_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]|\x00[^\x00\x1a]")
_LINE_END = re.compile("\r\r\n|\r\n|[\r\n\u2028\u2029\x85]")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00\x1a\xad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
# A spreadsheet's #N/A stands where a card should, and must not vanish as a comment.
_COMMENT = re.compile(r"#(?!N/A|NAME\?|(?:REF|VALUE|NUM|DIV/0)!).*")
# In "Deal #617: ..." and "#617: 3a ..." the mark belongs to a label.
_BARE_NUMBER_SIGN = re.compile(r"""^[\s"]*#(?=[0-9]+:["\s,;]*[0-9]\w?\b)""")
_NUMBER_SIGN = re.compile(r"(?i)#(?<=(?:deal|deck|game) #)(?=\d)")
_TYPOGRAPHY = {
    **str.maketrans("−–—‐‑‒‘’“”♡♢♤♧", "------''\"\"♥♦♠♣"),
    **dict.fromkeys((0x0B, 0x0C, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000), ord(" ")),
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
}


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252. Raises FormatError for any other file."""
    check_size(len(data))
    return "".join(decode_chunks([data]))


def decode_chunks(chunks: Iterable[bytes]) -> Iterator[str]:
    """As `decode`, piece by piece and with no limit on size."""
    rest, head = iter(chunks), b""
    while len(head) < HEAD_BYTES and (chunk := next(rest, b"")):
        head += chunk
    for signature, kind, advice in _NOT_TEXT:
        if re.match(signature, head, re.DOTALL):
            raise FormatError(f"This is {kind}, not plain text. {advice}")
    encoding = _encoding(head)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    for text in codecs.iterdecode(chain([head], rest), encoding, errors):
        if _CONTROL.search(text):
            raise FormatError(f"This is a binary file, not plain text. {_SAVE_IT}")
        yield text if text.isascii() else text.translate(_WINDOWS).removeprefix("\ufeff")


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in most of the odd bytes, or most of the even ones.
    even, odd = head[:HEAD_BYTES:2], head[1:HEAD_BYTES:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if 0 not in low and 2 * high.count(0) > len(high):
            return encoding
    return "utf-8"


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise FormatError(f"This is over the limit of {MAX_BYTES >> 20} MB. Split it into smaller files.")


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """As `plain_lines`, for a whole text. Raises FormatError if it is too long."""
    check_size(len(text))
    return plain_lines([text])


def plain_lines(pieces: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each line with its number, without its comment or typography. A line of comment alone is left out."""
    for number, line in enumerate(_split(pieces), 1):
        if not (line.isascii() and line.isprintable()):
            line = plain(line)
        if "#" in line:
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
        # A line end may lie across two pieces.
        held = text[-2:] if text.endswith("\r\r") else "\r" * text.endswith("\r")
        *lines, unfinished = _LINE_END.split(text.removesuffix(held))
        yield from lines
        if len(unfinished) > MAX_BYTES:
            raise FormatError(f"A line is longer than {MAX_BYTES >> 20} MB. Write one number a line.")
        unfinished += held
    if unfinished:
        yield unfinished.rstrip("\r")
