"""`cardsite deal`: a numbered deal, to look at or to pipe."""

import sys
from itertools import zip_longest

import click

from games.engine import BadDealNumber, Card, Position, Rules, deal
from games.engine.catalogue import options_label
from games.engine.options import counted
from games.engine.piles import CELLS, COLUMNS
from games.formats import write_board
from games.formats.numbers import read_deal_number

from .arguments import with_rules


@click.command()
@with_rules
@click.argument("number", metavar="N")
def command(rules: Rules, number: str) -> None:
    """Show a numbered deal, or pipe it as board text.

    GAME is freecell, bakers-game, eight-off, forty-thieves or klondike.

    \b
    Examples:
      cardsite deal freecell 617
      cardsite deal freecell 617 | fc-solve -m -snx
    """
    chosen = deal_number(number)
    position = deal(rules, chosen)
    if sys.stdout and sys.stdout.isatty():
        _show(position, chosen)
    else:
        click.echo(write_board(position), nl=False)


def deal_number(text: str) -> int:
    try:
        return read_deal_number(text)
    except BadDealNumber as error:
        raise click.ClickException(str(error)) from error


def _show(position: Position, number: int) -> None:
    # Only a terminal needs rich, which is slow to import.
    from rich.console import Console
    from rich.table import Table

    console = Console(highlight=False)
    symbols = console.encoding.startswith("utf")
    rules = position.rules
    console.print(
        ", ".join(filter(None, (f"{rules.name} deal {number}", options_label(rules)))), style="bold"
    )
    if position.stock:
        console.print(f"Stock: {counted(len(position.stock), 'card')}")
    cells = [[_face(card, symbols)] if card else ["[dim]  - [/]"] for card in position.cells]
    columns = [
        ["[bright_white on blue] ## [/]"] * down + [_face(card, symbols) for card in column[down:]]
        for column, down in zip(position.columns, position.face_down, strict=True)
    ]
    for piles, stacks in ((CELLS, cells), (COLUMNS, columns)):
        if stacks:
            table = Table(box=None, padding=(0, 1, 0, 0), header_style="dim")
            for pile in piles[: len(stacks)]:
                table.add_column(f"  {pile.name}")
            for row in zip_longest(*stacks, fillvalue=""):
                table.add_row(*row)
            console.print("", table)


def _face(card: Card, symbols: bool) -> str:
    rank = card.code[0].replace("T", "10")
    suit = card.suit.symbol if symbols else card.suit.letter
    return f"[{'#c00000' if card.red else '#000000'} on #ffffff]{rank:>2}{suit} [/]"
