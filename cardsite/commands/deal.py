"""`cardsite deal`: a numbered deal, to look at or to pipe."""

import sys
from itertools import zip_longest

import click

from games.engine import Card, Pile, Position, Rules, deal
from games.engine.advice import figures
from games.engine.catalogue import options_label
from games.engine.options import counted
from games.engine.piles import CELL, COLUMN, FOUNDATION, PLACE, RESERVE, STOCK
from games.formats import write_board

from .arguments import DealCommand, deal_number, with_rules

BACK = "[bright_white on blue] ## [/]"
CARD_WIDTH, HALF_STEP, ACROSS = 4, 3, 13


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
        shows = position.hidden(STOCK) < len(position.stock)
        top = f", with {_face(position.stock[0], symbols)} on top" if shows else ""
        console.print(f"Stock: {counted(len(position.stock), 'card')}{top}")
    if position.waste:
        console.print(f"Waste: {_face(position.waste[-1], symbols)}")
    for figure in figures(position):
        console.print(f"{figure.label}: {figure.value}")
    for kind in (FOUNDATION, CELL, RESERVE, COLUMN):
        piles = rules.piles_of[kind] if kind is not FOUNDATION or any(position.of(kind)) else ()
        for start in range(0, len(piles), ACROSS):
            table = Table(box=None, padding=(0, 1, 0, 0), header_style="dim")
            for pile in piles[start : start + ACROSS]:
                table.add_column(f"{rules.names[pile]:>3}")
            for row in zip_longest(
                *(_stack(position, pile, symbols) for pile in piles[start : start + ACROSS]), fillvalue=""
            ):
                table.add_row(*row)
            console.print("", table)
    if rules.piles_of[PLACE]:
        console.print("", *_pattern(position, symbols), sep="\n", soft_wrap=True)


def _stack(position: Position, pile: Pile, symbols: bool) -> list[str]:
    cards = [BACK] * position.hidden(pile) + [_face(card, symbols) for card in position.face_up(pile)]
    return (cards if pile.kind is COLUMN else cards[-1:]) or ["[dim]  - [/]"]


def _pattern(position: Position, symbols: bool) -> list[str]:
    spots = [position.rules.spot_of[pile] for pile in position.rules.piles_of[PLACE]]
    rows, widths = [""] * (spots[-1].y + 1), [0] * (spots[-1].y + 1)
    for spot in spots:
        rows[spot.y] += " " * (HALF_STEP * spot.x - widths[spot.y]) + _stack(position, spot.pile, symbols)[0]
        widths[spot.y] = HALF_STEP * spot.x + CARD_WIDTH
    return rows


def _face(card: Card, symbols: bool) -> str:
    rank = card.code[0].replace("T", "10")
    suit = card.suit.symbol if symbols else card.suit.letter
    return f"[{'#c00000' if card.red else '#000000'} on #ffffff]{rank:>2}{suit} [/]"
