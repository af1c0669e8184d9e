"""`cardsite pairs`: how many pairs a hand holds."""

import click

from games.engine.pairs import pairs_in
from games.formats import FormatError, read_hand

from .counting import counted
from .files import read_text


@click.command()
@click.argument("cards", nargs=-1, required=True, metavar="CARD...")
def command(cards: tuple[str, ...]) -> None:
    """Count the pairs in a hand, and list them.

    Give 2 to 52 cards, by name or in short, or - to read them from standard input.

    \b
    Examples:
      cardsite pairs 7S 5H 7D 7C KC
      cardsite pairs "ace of spades" "ace of clubs"
    """
    try:
        pairs = pairs_in(read_hand(read_text("-") if cards == ("-",) else " ".join(cards)))
    except FormatError as error:
        raise click.ClickException(str(error)) from error
    click.echo(counted(len(pairs), "pair"))
    for first, second in pairs:
        click.echo(f"{first.name} and {second.name}")
