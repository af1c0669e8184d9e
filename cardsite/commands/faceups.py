"""`cardsite faceups`: the seven cards that show when each deck of a file is dealt."""

import sys

import click

from games.formats.decks import CONTEST_NUMBERING, NUMBERINGS, Deck, Direction, stream_decks
from games.formats.decks.cells import HASHED_CELL
from games.formats.text import decode_chunks, plain_lines

from .files import read_chunks, reading

numbering_option = click.option(
    "--numbering",
    type=click.Choice(list(NUMBERINGS), case_sensitive=False),
    default=CONTEST_NUMBERING,
    help="The suits of 1-13, 14-26, 27-39 and 40-52. The default is hdcs: hearts, diamonds, clubs, spades.",
)


@click.command()
@click.argument("file")
@numbering_option
def command(file: str, numbering: str) -> None:
    """Print the face-up Klondike cards of each deck in a file.

    FILE holds one number a line, 1 to 52, with 0 after each deck and -1 at the end. Use - for standard input.

    \b
    Example:
      cardsite faceups decks.txt
    """
    failed = False
    with reading(file):
        for item in stream_decks(plain_lines(decode_chunks(read_chunks(file)), HASHED_CELL), numbering):
            if isinstance(item, Deck):
                report_faults(item)
                # As bytes, so that the line ends are the contest's on every system.
                click.echo(item.text.encode(), nl=False)
                failed = failed or bool(item.errors)
            else:
                click.echo(f"{'Note' if isinstance(item, Direction) else 'Warning'}: {item}", err=True)
    sys.exit(int(failed))


def report_faults(deck: Deck) -> None:
    for severity, notices in (("Warning", deck.warnings), ("Error", deck.errors)):
        for notice in notices:
            click.echo(f"{severity}: game {deck.number}, line {notice.line}: {notice.cause}", err=True)
