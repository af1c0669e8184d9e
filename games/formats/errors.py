"""What the readers raise, and what they report without raising."""

from typing import NamedTuple


class Notice(NamedTuple):
    """A warning or an error in a text. `str()` names the line, where there is one, and the cause."""

    cause: str
    line: int | None = None

    def __str__(self) -> str:
        return self.cause if self.line is None else f"Line {self.line}: {self.cause}"


class FormatError(ValueError):
    """Text that cannot be read. `str()` names the line, where there is one, and the cause."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(str(Notice(cause, line)))
        self.cause = cause
        self.line = line


def quoted(value: str) -> str:
    """A piece of the input, short and harmless enough for a message."""
    value = " ".join(value.split())
    shown = "".join(letter if letter.isprintable() else "\ufffd" for letter in value[:40])
    return f"“{shown}{'…' if len(value) > 40 else ''}”"


def left_out(text: str, line: int) -> Notice:
    title = text.strip(' \t,;"')
    return Notice(f"{quoted(title)} was taken for a title, and left out.", line)
