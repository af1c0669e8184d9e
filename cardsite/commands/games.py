"""`cardsite games`: the games and their options."""

import click

from games.engine import Rules
from games.engine.catalogue import GAMES
from games.engine.options import Option


@click.command()
def command() -> None:
    """List the games: each one's key, name and options.

    Other commands take the key as GAME. An option's default comes first.
    """
    keys, names = max(map(len, GAMES)), max(len(str(game.name)) for game in GAMES.values())
    for key, game in GAMES.items():
        options = "  ".join(_usage(option, game) for option in game.options)
        click.echo(f"{key:{keys}}  {game.name!s:{names}}  {options}".rstrip())


def _usage(option: Option, game: Rules) -> str:
    choices = sorted(option.choices, key=lambda choice: choice != game.chosen(option))
    return f"--{option.key}" + ("" if option.is_switch else " " + "|".join(choice.text for choice in choices))
