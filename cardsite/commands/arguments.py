"""The GAME argument and the rule options that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from games.engine import BadOption, rules_for
from games.engine.catalogue import GAMES
from games.engine.options import KINGS_ONLY, OPTIONS


def with_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Declare GAME and the rule options, and pass the command their `rules`. Put it above other arguments."""

    @wraps(command)
    def run(game: str, **arguments: Any) -> None:
        given = {option.key: value for option in OPTIONS if (value := arguments.pop(option.field))}
        try:
            rules = rules_for(game, **given)
        except BadOption as error:
            raise click.UsageError(str(error)) from error
        command(rules=rules, **arguments)

    for option in reversed(OPTIONS):
        games = ", ".join(key for key, game in GAMES.items() if option in game.options)
        if option is KINGS_ONLY:
            declare = click.option("--kings-only", is_flag=True, help=f"Only kings fill spaces ({games}).")
        else:
            choices = "|".join(choice.text for choice in option.choices)
            declare = click.option(f"--{option.key}", metavar=choices, help=f"{option.label} ({games}).")
        declare(run)
    return click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False), metavar="GAME")(run)
