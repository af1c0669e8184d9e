"""Running the site under granian."""

import gc
import os
import shutil
import signal
import socket
import sys
import threading
from collections.abc import Callable
from functools import partial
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
# One for each request that is arriving, waiting or running. They start when needed, and end when idle.
MOST_THREADS, IDLE_THREAD_SECONDS = 2_000, 5
# Beside a slow request, a move waits this long for the interpreter after each query. Python's 5 ms adds up.
SWITCH_SECONDS = 0.0005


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


def load_application(front: Callable[[Any], Any]) -> Any:
    end_with_parent()
    sys.setswitchinterval(SWITCH_SECONDS)
    application = front(wsgi_application())
    # A collection stops every thread, so spare it what stays for good.
    gc.freeze()
    return application


class InterruptibleEvent(threading.Event):
    """Waits in short spells, because on Windows Ctrl-C cannot interrupt a wait that has no timeout."""

    def wait(self, timeout: float | None = None) -> bool:
        if timeout is not None:
            return super().wait(timeout)
        while not super().wait(0.25):
            pass
        return True


def run_server(address: str, port: int, processes: int, front: Callable[[Any], Any]) -> None:
    """`front` wraps the site's application, and decides which requests run."""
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
        blocking_threads=MOST_THREADS,
        blocking_threads_idle_timeout=IDLE_THREAD_SECONDS,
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
    server.serve(target_loader=partial(load_application, front), wrap_loader=False)
