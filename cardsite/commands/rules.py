"""`cardsite rules`: how a game is played."""

import shutil
import sys

import click

from games.engine import Rules
from games.engine.explaining import sections, tips
from games.engine.words import together

from .arguments import DealCommand, title_of, with_rules


@click.command(cls=DealCommand)
@with_rules
def command(rules: Rules) -> None:
    """Print a game's rules, as on its page.

    \b
    Examples:
      cardsite rules yukon
      cardsite rules klondike --draw 3
    """
    click.secho(title_of(rules), bold=True)
    click.echo(rules.tagline)
    parts = [(str(heading), [together(each.words) for each in points]) for heading, points in sections(rules)]
    width = min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else 10_000
    for heading, points in [*parts, ("Tips", tips(rules))]:
        click.secho(f"\n{heading}", bold=True)
        for words in points:
            click.echo(click.wrap_text(str(words), width, initial_indent="- ", subsequent_indent="  "))
