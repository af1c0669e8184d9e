"""`cardsite deal`: a numbered deal, to look at or to pipe."""

import sys
from itertools import zip_longest

import click

from games.engine import Card, Position, Rules, deal
from games.engine.catalogue import options_label
from games.engine.families.patterns import PatternRules
from games.engine.options import counted
from games.engine.piles import CELLS, COLUMNS, STOCK
from games.formats import write_board

from .arguments import DealCommand, deal_number, with_rules

__all__ = ["command", "deal_number"]

BACK = "[bright_white on blue] ## [/]"
CARD_WIDTH, HALF_STEP = 4, 3


@click.command(cls=DealCommand)
@with_rules
@click.argument("number", metavar="N")
def command(rules: Rules, number: str) -> None:
    """Show a numbered deal, or pipe it as board text.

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
        shows = rules.hidden_in(position, STOCK) < len(position.stock)
        top = f", with {_face(position.stock[0], symbols)} on top" if shows else ""
        console.print(f"Stock: {counted(len(position.stock), 'card')}{top}")
    if position.waste:
        console.print(f"Waste: {_face(position.waste[-1], symbols)}")
    if isinstance(rules, PatternRules):
        console.print("", *_pattern(position, rules, symbols), sep="\n", soft_wrap=True)
        return
    cells = [[_face(card, symbols)] if card else ["[dim]  - [/]"] for card in position.cells]
    columns = [
        [BACK] * down + [_face(card, symbols) for card in column[down:]]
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


def _pattern(position: Position, rules: PatternRules, symbols: bool) -> list[str]:
    rows, widths = [""] * len(rules.rows), [0] * len(rules.rows)
    for spot, (card,), down in zip(rules.pattern, position.columns, position.face_down, strict=True):
        rows[spot.y] += " " * (HALF_STEP * spot.x - widths[spot.y]) + (BACK if down else _face(card, symbols))
        widths[spot.y] = HALF_STEP * spot.x + CARD_WIDTH
    return rows


def _face(card: Card, symbols: bool) -> str:
    rank = card.code[0].replace("T", "10")
    suit = card.suit.symbol if symbols else card.suit.letter
    return f"[{'#c00000' if card.red else '#000000'} on #ffffff]{rank:>2}{suit} [/]"
