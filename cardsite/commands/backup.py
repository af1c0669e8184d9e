"""`cardsite backup`."""

from pathlib import Path

import click


@click.command("backup", epilog="Example: cardsite backup monday.sqlite3")
@click.argument("file", type=click.Path(readable=False, path_type=Path))
def command(file: Path) -> None:
    """Copy the site, even while it is in use, into a new FILE. `cardsite restore FILE` reads it."""
    from cardsite.process.startup import start_django

    if str(file) == "-":
        raise click.BadParameter("a backup cannot go to standard output.", param_hint="FILE")
    start_django()
    from cardsite.backups.files import back_up
    from cardsite.process.migrating import explained

    with explained("Cannot back up"):
        games = back_up(file)
    click.echo(f"Backed up to {file}. Games: {games:,}.")
