"""Running the site under granian."""

import os
import shutil
import signal
import socket
import threading
from ipaddress import ip_address
from typing import Any

import click
from django.conf import settings
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from .migrating import disconnect, explained, migrate, refuse_damage, sole_starter
from .signals import end_with_parent, stop_signals
from .startup import wsgi_application
from .static_files import collect_static

MOST_CONNECTIONS = 10_000


def listening_address(host: str, port: int) -> str:
    """The IP address of `host`, after checking that the port is free there."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        if not (ip_address(address[0]).is_loopback or settings.PUBLIC_HOSTS):
            raise click.ClickException(
                f"To serve on {host}, set CARDSITE_ALLOWED_HOSTS to the names or addresses that visitors "
                "will type, as in CARDSITE_ALLOWED_HOSTS=cards.example.org,192.168.1.20"
            )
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
    with explained("Cannot prepare the site"), sole_starter():
        # First, because on a full disk it makes room.
        collect_static()
        refuse_damage()
        migrate()
        disconnect()


def share_metrics(port: int) -> None:
    """Have this node's processes count in files, so that any of them can report for all."""
    folder = settings.DATA_DIR / f"metrics-{port}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)


def load_application() -> Any:
    end_with_parent()
    return wsgi_application()


class InterruptibleEvent(threading.Event):
    """Waits in short spells, because on Windows Ctrl-C cannot interrupt a wait that has no timeout."""

    def wait(self, timeout: float | None = None) -> bool:
        if timeout is not None:
            return super().wait(timeout)
        while not super().wait(0.25):
            pass
        return True


def run_server(address: str, port: int, processes: int) -> None:
    if settings.METRICS:
        share_metrics(port)
    server = Granian(
        "cardsite.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=processes,
        # A browser keeps its connection between moves, and those beyond this number would wait unheard.
        backpressure=MOST_CONNECTIONS,
        # More threads only fight over the interpreter, and lengthen the slowest replies.
        blocking_threads=2,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_level=LogLevels.error,
        # Through the site's own handler.
        log_dictconfig={"handlers": {}, "loggers": {}},
    )
    server.main_loop_interrupt = InterruptibleEvent()
    if hasattr(signal, "SIGHUP"):
        # granian takes a closed terminal for an order to reload, and would go on unseen.
        on_hangup = server.signal_handler_interrupt if signal.SIGHUP in stop_signals() else signal.SIG_IGN
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    server.serve(target_loader=load_application, wrap_loader=False)
