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
