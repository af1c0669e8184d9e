"""`cardsite faceups`: the seven cards that show when each deck of a file is dealt."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from games.formats.decks import CONTEST_NUMBERING, NUMBERINGS, Deck, TwoReadings, stream_decks
from games.formats.errors import FormatError, Notice
from games.formats.text import decode_chunks, plain_lines

from .files import read_chunks, reading

numbering_option = click.option(
    "--numbering",
    type=click.Choice(list(NUMBERINGS), case_sensitive=False),
    default=CONTEST_NUMBERING,
    help="The suits of 1-13, 14-26, 27-39 and 40-52. The default is hdcs: hearts, diamonds, clubs, spades.",
)
# Boards call the two ways rows and columns.
_WAYS = {"across": "across", "down": "down", "rows": "across", "columns": "down"}
lines_option = click.option(
    "--lines",
    type=click.Choice(list(_WAYS), case_sensitive=False),
    callback=lambda _context, _option, value: _WAYS.get(value),
    help="How to read several numbers a line, where both ways give decks: across (rows) or down (columns).",
)


@click.command()
@click.argument("file")
@numbering_option
@lines_option
def command(file: str, numbering: str, lines: str | None) -> None:
    """Print the face-up Klondike cards of each deck in a file.

    FILE holds one number a line, 1 to 52, with 0 after each deck and -1 at the end. Use - for standard input.

    \b
    Example:
      cardsite faceups decks.txt
    """
    failed = False
    warnings: list[Notice] = []
    with reading_decks(file):
        direction, decks = stream_decks(
            plain_lines(decode_chunks(read_chunks(file))), warnings, numbering, lines
        )
        if direction:
            click.echo(f"Note: {direction}", err=True)
        for deck in decks:
            report_faults(deck)
            # As bytes, so that the line ends are the contest's on every system.
            click.echo(deck.text.encode(), nl=False)
            failed = failed or bool(deck.errors)
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)
    sys.exit(int(failed))


@contextmanager
def reading_decks(file: str) -> Iterator[None]:
    with reading(file):
        try:
            yield
        except TwoReadings as error:
            raise FormatError(f"{error} Choose with --lines across or --lines down.") from error


def report_faults(deck: Deck) -> None:
    for severity, notices in (("Warning", deck.warnings), ("Error", deck.errors)):
        for notice in notices:
            click.echo(f"{severity}: game {deck.number}, line {notice.line}: {notice.cause}", err=True)
