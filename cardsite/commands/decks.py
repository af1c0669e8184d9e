"""`cardsite decks`: a deck file for testing programs."""

from random import Random

import click

from games.formats.decks.generating import random_deck_file


@click.command()
@click.argument("count", metavar="N", type=click.IntRange(min=1))
@click.option("--seed", metavar="SEED", help="Any text or number. The same seed gives the same file.")
def command(count: int, seed: str | None) -> None:
    """Write a deck file of N random decks.

    The first deck has exactly 28 cards and the second all 52. Between them they turn up the ace and the king
    of every suit. The others have 28 to 52 cards.

    \b
    Example:
      cardsite decks 20 --seed 1 > decks.txt
    """
    for deck in random_deck_file(count, Random(None if seed is None else ascii(seed))):
        # As bytes, so that the line ends are the same on every system.
        click.echo(deck.encode(), nl=False)
