"""What the readers raise, and what they report without raising. Both are put into words when shown."""

from typing import NamedTuple

from games.engine.words import Message, _


class Notice(NamedTuple):
    """A warning or an error in a text. `str()` names the line, where there is one, and the cause."""

    message: Message | str
    line: int | None = None

    @property
    def cause(self) -> str:
        return str(self.message)

    def __str__(self) -> str:
        if self.line is None:
            return self.cause
        return str(_("Line {line}: {cause}", line=self.line, cause=self.message))


class FormatError(ValueError):
    """Text that cannot be read. `str()` names the line, where there is one, and the cause."""

    def __init__(self, cause: Message | str, line: int | None = None) -> None:
        super().__init__(cause, line)
        self.message = cause
        self.line = line

    @property
    def cause(self) -> str:
        return str(self.message)

    def __str__(self) -> str:
        return str(Notice(self.message, self.line))


def quoted(value: str, longest: int = 40) -> str:
    """A piece of the input, short and harmless enough for a message."""
    value = " ".join(value.split(None, longest))
    shown = "".join(letter if letter.isprintable() else "\ufffd" for letter in value[:longest])
    return f"“{shown}{'…' if len(value) > longest else ''}”"


def left_out(text: str, line: int) -> Notice:
    return Notice(_("{title} was taken for a title, and left out.", title=quoted(text.strip(' \t,;"'))), line)
