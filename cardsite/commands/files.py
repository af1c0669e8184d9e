"""The FILE argument: a path, or `-` for standard input."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from io import BufferedReader
from pathlib import Path
from typing import cast

import click

from games.formats import FormatError, decode
from games.formats.text import MAX_BYTES

CHUNK_BYTES = 2**16


def read_chunks(name: str) -> Iterator[bytes]:
    """A file's bytes as they arrive. One that cannot be read ends the command with a message."""
    try:
        if name == "-" and sys.stdin is None:
            raise click.ClickException("Standard input is closed.")
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as stream:
            while chunk := cast(BufferedReader, stream).read1(CHUNK_BYTES):
                yield chunk
    except OSError as error:
        cause = "it is a directory, not a file" if Path(name).is_dir() else (error.strerror or "").lower()
        raise click.ClickException(f"Cannot read {label(name)}: {cause}.") from error


def read_text(name: str) -> str:
    """A whole file's text. Raises FormatError, so call it within `reading`."""
    data = bytearray()
    for chunk in read_chunks(name):
        data += chunk
        if len(data) > MAX_BYTES:
            break
    return decode(bytes(data))


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn a reader's refusal into a message that names the file, and exit status 1."""
    try:
        yield
    except FormatError as error:
        raise click.ClickException(f"{label(name)}: {error}") from error


def label(name: str) -> str:
    return "standard input" if name == "-" else click.format_filename(name)
