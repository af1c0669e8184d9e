"""`cardsite verify`: whether a solution wins a numbered deal."""

import sys

import click

from games.engine import Rules, deal
from games.formats import check_solution

from .arguments import with_rules
from .deal import deal_number
from .files import read_text, reading


@click.command()
@with_rules
@click.argument("number", metavar="N")
@click.argument("file")
def command(rules: Rules, number: str, file: str) -> None:
    """Check that a solution wins a numbered deal.

    FILE holds move text, as people write it or as fc-solve prints it. Use - for standard input.
    The exit status is 0 if the solution wins, and 1 if not.

    \b
    Examples:
      cardsite verify freecell 617 solution.txt
      cardsite deal freecell 617 | fc-solve -m -snx | cardsite verify freecell 617 -
    """
    position = deal(rules, deal_number(number))
    with reading(file):
        solution = check_solution(read_text(file), position)
    click.echo(solution.verdict)
    sys.exit(int(not solution.won))
