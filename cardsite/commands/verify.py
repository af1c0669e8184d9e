"""`cardsite verify`: whether a solution wins a numbered deal or a board."""

import json
import sys
from dataclasses import asdict

import click

from games.engine import Rules, deal
from games.formats import check_solution, write_moves

from .arguments import DealCommand, board_in, deal_number, lines_option, with_rules
from .files import read_text, reading


@click.command(cls=DealCommand)
@with_rules
@click.argument("number", metavar="[N]", required=False)
@click.argument("file", metavar="FILE", required=False)
@click.option("--board", metavar="FILE", help="Start from the board in this file, in place of deal N.")
@lines_option
@click.option("--json", "as_json", is_flag=True, help="Write the outcome as a line of JSON.")
def command(
    rules: Rules, number: str | None, file: str | None, board: str | None, lines: str | None, as_json: bool
) -> None:
    """Check that a solution wins a numbered deal or a board.

    FILE holds move text, as people write it, or as cardsite solve or fc-solve prints it. Use - for standard
    input. The exit status is 0 if the solution wins, and 1 if not.

    \b
    Examples:
      cardsite verify freecell 617 solution.txt
      cardsite verify klondike --board game.txt solution.txt
      cardsite deal freecell 617 | fc-solve -m -snx | cardsite verify freecell 617 -
    """
    if number is None or (file is None) == (board is None):
        raise click.UsageError("Give a deal number or --board FILE, and then the file of moves.")
    if board == number == "-":
        raise click.UsageError("Only one of the board and the moves can come from standard input.")
    if lines and board is None:
        raise click.UsageError("--lines goes with --board.")
    position = deal(rules, deal_number(number)) if board is None else board_in(board, rules, lines)
    moves = number if file is None else file
    with reading(moves):
        solution = check_solution(read_text(moves), position)
    for warning in solution.warnings:
        click.echo(f"Note: {warning}", err=True)
    outcome = {
        "won": solution.won,
        "verdict": solution.verdict,
        "dialect": solution.dialect,
        "moves": write_moves(solution.moves, position),
        "bad_move": solution.bad_move and asdict(solution.bad_move),
    }
    click.echo(json.dumps(outcome) if as_json else solution.verdict)
    sys.exit(int(not solution.won))
