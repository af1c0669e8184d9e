"""`cardsite serve`."""

from contextlib import nullcontext, suppress

import click


@click.command("serve", epilog="Example: cardsite serve --port 8080")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535), help="The port.")
@click.option(
    "--processes",
    default=1,
    show_default=True,
    type=click.IntRange(1),
    help="Web processes: one for each core.",
)
@click.option("--no-worker", is_flag=True, help="Start no worker for the coach: see `cardsite worker`.")
def command(host: str, port: int, processes: int, no_worker: bool) -> None:
    """Serve the site, setting up whatever it lacks."""
    from cardsite.http.front import Front
    from cardsite.process import serving
    from cardsite.process.startup import start_django
    from cardsite.process.worker import supervised_worker

    start_django()
    address = serving.listening_address(host, port)
    serving.prepare()
    shown = f"[{host}]" if ":" in host else host
    with suppress(OSError):  # the output may be a file on a full disk
        click.echo(f"Cardsite is at http://{shown}:{port}/ (Ctrl-C stops it)")
    with nullcontext() if no_worker else supervised_worker():
        serving.run_server(address, port, processes, Front)
