"""`cardsite manage`."""

import click


@click.command(
    "manage",
    epilog="Example: cardsite manage createsuperuser",
    context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False},
)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> None:
    """Run one of Django's commands on the site. `cardsite manage help` lists them."""
    from cardsite.process.startup import run_django_command

    run_django_command(["cardsite manage", *arguments])
