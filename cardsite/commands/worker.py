"""`cardsite worker`."""

import signal
import time
from contextlib import suppress

import click


@click.command("worker", epilog="Example: cardsite worker")
def command() -> None:
    """Run the coach's worker alone, beside `cardsite serve --no-worker` or on another machine."""
    from cardsite.process.migrating import disconnect, explained, migrate, refuse_damage, sole_starter
    from cardsite.process.signals import stop_signals
    from cardsite.process.startup import start_django
    from cardsite.process.worker import supervised_worker

    start_django()
    with explained("Cannot prepare the site"), sole_starter():
        refuse_damage()
        migrate()
        disconnect()
    for number in stop_signals():
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt), supervised_worker():
        click.echo("The worker is running (Ctrl-C stops it)")
        while True:
            time.sleep(3600)
