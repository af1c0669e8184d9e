"""Running the site under granian."""

import multiprocessing
import os
import socket
import threading
from typing import Any

import click
from django.core.management import call_command
from django.db import Error, connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels


def listening_address(host: str, port: int) -> str:
    """The IP address of `host`, once it is known that the port can be had there."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        # granian would share a busy port without complaint.
        with socket.socket(family) as caller:
            caller.settimeout(1)
            if caller.connect_ex(address) == 0:
                raise click.ClickException(f"Port {port} is in use. Choose another with --port.")
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        raise click.ClickException(f"Cannot listen on {host} port {port}: {error}.") from error
    return str(address[0])


def prepare() -> None:
    """Bring the database and the static files up to date."""
    try:
        call_command("migrate", interactive=False, verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
    except (Error, OSError) as error:
        raise click.ClickException(f"Cannot prepare the site: {' '.join(str(error).split())}") from error
    finally:
        # A connection must not be carried across a fork.
        connections.close_all()


def end_with_parent() -> None:
    """Make this child process end when its parent does, even if the parent is killed."""

    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=(parent,), daemon=True).start()


def load_application() -> Any:
    end_with_parent()
    from .wsgi import application

    return application


def run_server(address: str, port: int) -> None:
    Granian(
        "cardsite.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        # More threads only fight over the interpreter, and lengthen the slowest replies.
        blocking_threads=2,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_level=LogLevels.error,
    ).serve(target_loader=load_application, wrap_loader=False)
