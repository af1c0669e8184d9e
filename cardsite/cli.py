"""The `cardsite` command."""

from importlib import import_module

import click

COMMANDS = (
    "serve",
    "faceups",
    "mark",
    "decks",
    "pairs",
    "games",
    "rules",
    "deal",
    "verify",
    "solve",
    "odds",
    "selfplay",
    "worker",
    "backup",
    "restore",
    "manage",
)


class LazyGroup(click.Group):
    """Imports only the command that runs, so that the file commands do not wait for Django or Numba."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"cardsite.commands.{cmd_name}").command
        return command


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cardsite")
def main() -> None:
    """Solitaire in the browser and at the terminal. To play, run: cardsite serve"""
