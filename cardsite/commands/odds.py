"""`cardsite odds`: each sensible move and its chance of winning, judged from the cards in view."""

import json

import click

from games.engine import TURN, Position, Rules, deal, play
from games.engine.narration import instruction
from games.formats import write_moves
from games.solver.odds import Choice, choices, warm_up_odds

from .arguments import DealCommand, deal_number, lines_option, reading_of, with_rules
from .counting import counted
from .searching import compiling_announced, searching


@click.command(cls=DealCommand)
@with_rules
@click.argument("number", metavar="[N]", required=False)
@click.option("--board", metavar="FILE", help="Judge the board in this file; - is standard input.")
@lines_option
@click.option("--stock-seen", is_flag=True, help="The player has been through the stock already.")
@click.option("--json", "as_json", is_flag=True, help="Write a line of JSON for each move.")
def command(
    rules: Rules, number: str | None, board: str | None, lines: str | None, stock_seen: bool, as_json: bool
) -> None:
    """List the sensible moves and their chances, without peeking.

    The best comes first. No face-down card is looked at, so a board may have ?? for them.
    A chance of - means that there is no estimate.

    \b
    Examples:
      cardsite odds tripeaks 7
      cardsite odds klondike --draw 3 --board game.txt --stock-seen
    """
    if board is not None and number is None:
        read = reading_of(board, rules, lines, fair=True)
        if stock_seen and "Talon" in read.unknown:
            raise click.UsageError("--stock-seen needs the stock's cards in place of ??.")
        position = read.position
    elif number is not None and board is None:
        position = deal(rules, deal_number(number))
    else:
        raise click.UsageError("Give a deal number or --board FILE, and only one.")
    with searching(), compiling_announced():
        warm_up_odds(rules)
        found = choices(position, stock_seen=stock_seen)
    for choice in found:
        click.echo(_as_json(position, choice) if as_json else _as_text(position, choice))
    if not found:
        click.echo("The game is won." if position.is_won else "No move was found that helps.", err=as_json)


def _as_json(position: Position, choice: Choice) -> str:
    chance = None if choice.chance is None else round(choice.chance, 3)
    return json.dumps({"moves": write_moves(choice.moves, position), "chance": chance})


def _as_text(position: Position, choice: Choice) -> str:
    if choice.chance is None or choice.chance in (0, 1):
        chance = "-" if choice.chance is None else f"{choice.chance:.0%}"
    else:
        # 0% and 100% are kept for what is certain.
        chance = f"{min(max(choice.chance, 0.01), 0.99):.0%}"
    return f"{chance:>4}  {_in_words(position, choice)}: {write_moves(choice.moves, position)}"


def _in_words(position: Position, choice: Choice) -> str:
    steps, turns = [], 0
    for move, following in zip(choice.moves, (*choice.moves[1:], None), strict=True):
        turns = turns + 1 if move == TURN else 0
        if turns > 1 and following != TURN:
            steps.append(f"Turn the stock {counted(turns, 'time')}")
        elif not move == following == TURN:
            steps.append(str(instruction(position, move)))
        position = play(position, move)
    if len(steps) > 2:
        return f"{steps[0]}, and go on"
    return ", then ".join([steps[0], *map(str.lower, steps[1:])])
