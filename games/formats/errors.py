"""What the readers raise."""


class FormatError(ValueError):
    """Text that cannot be read. `str()` names the line, where there is one, and the cause."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"Line {line}: {cause}")
        self.cause = cause
        self.line = line
