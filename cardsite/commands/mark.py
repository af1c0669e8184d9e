"""`cardsite mark`: whether programs' outputs are right for a deck file."""

import sys

import click

from games.formats import FormatError, read_decks
from games.formats.decks import Deck
from games.formats.decks.marking import Marks, mark, markable, marks_as_csv, unreadable

from .faceups import lines_option, numbering_option, reading_decks, report_faults
from .files import label, read_text


@click.command()
@click.argument("file", metavar="DECKS")
@click.argument("outputs", metavar="OUTPUT...", nargs=-1, required=True)
@numbering_option
@lines_option
@click.option("--csv", "as_csv", is_flag=True, help="Write a row of CSV for each output and deck.")
def command(file: str, outputs: tuple[str, ...], numbering: str, lines: str | None, as_csv: bool) -> None:
    """Mark programs' outputs against a deck file.

    Each OUTPUT should be what cardsite faceups prints for DECKS. Spacing is not significant; case and wording
    are. One file may be - for standard input. The exit status is 0 if every output is right, and 1 if not.

    \b
    Example:
      cardsite mark decks.txt outputs/*.txt
    """
    if [file, *outputs].count("-") > 1:
        raise click.UsageError("Only one file can come from standard input.")
    with reading_decks(file):
        deck_file = read_decks(read_text(file), numbering, lines)
        for note in filter(None, [deck_file.direction]):
            click.echo(f"Note: {note}", err=True)
        for deck in deck_file.decks:
            report_faults(deck)
            if deck.errors:
                click.echo(f"Warning: game {deck.number} has no right answer, and is not marked.", err=True)
        for warning in deck_file.warnings:
            click.echo(f"Warning: {warning}", err=True)
        markable(deck_file.decks)
    marked = [_marked(output, deck_file.decks, numbering) for output in outputs]
    if as_csv:
        click.echo(marks_as_csv(marked).encode(), nl=False)
    else:
        for marks in marked:
            _report(marks)
    sys.exit(int(not all(marks.passed for marks in marked)))


def _marked(output: str, decks: tuple[Deck, ...], numbering: str) -> Marks:
    """A file that cannot be read fails, and the others are still marked."""
    try:
        return mark(label(output), read_text(output), decks, numbering)
    except (FormatError, click.ClickException) as error:
        return unreadable(label(output), decks, error)


def _report(marks: Marks) -> None:
    outcome = "pass" if marks.passed else "FAIL"
    click.echo(f"{marks.name}: {outcome}, {marks.right:,} of {len(marks.decks):,} right")
    for remark in (*marks.mistakes, *marks.faults):
        click.echo(f"  {remark}")
    for deck in () if marks.passed else marks.decks:
        click.echo(f"  Game {deck.deck}: {'pass' if deck.passed else f'fail, {deck.result}'}")
        for difference in deck.differences:
            click.echo(f"    {difference}")
