"""`cardsite restore`."""

from pathlib import Path

import click


@click.command("restore", epilog="Example: cardsite restore monday.sqlite3")
@click.argument("file", type=click.Path(readable=False, path_type=Path))
def command(file: Path) -> None:
    """Fill a site that has no players from a FILE made by `cardsite backup`."""
    from django.core.management import CommandError, call_command

    from cardsite.process.startup import start_django

    start_django()
    try:
        call_command("restore", "--", file)
    except CommandError as error:
        raise click.ClickException(str(error)) from error
