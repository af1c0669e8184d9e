"""`cardsite deal`: a numbered deal, to look at or to pipe."""

import sys
from itertools import zip_longest
from math import ceil

import click

from games.engine import Card, Pile, Position, Rules, deal
from games.engine.advice import figures
from games.engine.piles import CELL, COLUMN, FOUNDATION, PLACE, RESERVE, STOCK
from games.formats import write_board

from .arguments import DealCommand, deal_number, title_of, with_rules
from .counting import counted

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
        show(position, chosen)
    else:
        click.echo(write_board(position), nl=False)


def show(position: Position, number: int) -> None:
    # Only a terminal needs rich, which is slow to import.
    from rich.console import Console

    console = Console(highlight=False)
    symbols = console.encoding.startswith("utf")
    rules = position.rules
    console.print(title_of(rules, number), style="bold")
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
        if piles:
            held = len(position.cards(piles[0]))
            is_stacked = kind is RESERVE and held > 1
            console.print(f"\n{rules.group_of[kind].heading}" + f": {counted(held, 'card')}" * is_stacked)
        # Piles that do not fit across are shared evenly between rows.
        rows = ceil(len(piles) / max(console.width // (CARD_WIDTH + 1), 1))
        for row in range(rows):
            across = ceil(len(piles) / rows)
            lines = _side_by_side(position, piles[row * across :][:across], symbols)
            console.print(*[""] * bool(row), *lines, sep="\n", soft_wrap=True)
    if rules.piles_of[PLACE]:
        console.print("", *_pattern(position, symbols), sep="\n", soft_wrap=True)


def _side_by_side(position: Position, piles: tuple[Pile, ...], symbols: bool) -> list[str]:
    stacks = (
        [f"[dim]{position.rules.names[pile]:>3} [/]", *_stack(position, pile, symbols)] for pile in piles
    )
    return [" ".join(row).rstrip() for row in zip_longest(*stacks, fillvalue=" " * CARD_WIDTH)]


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
