"""PostgreSQL, PgBouncer, Redis and nginx of our own: on loopback, on a free port, in a temporary folder."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.server import free_port, wait_for

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def program(name):
    """Debian keeps some programs off the PATH."""
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    return found or (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed.")


class Service:
    user = None
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="cardsite-service-")), free_port()
        self.log = self.folder / "log"
        if self.user:
            shutil.chown(self.folder, self.user)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.remove()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command(), user=self.user, cwd=self.folder, stdout=log, stderr=log
            )
        wait_for(self.is_ready)
        return self

    def is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        with socket.socket() as caller:
            return caller.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Service):
    # It refuses to run as root.
    user = "nobody" if IS_ROOT else None
    # No checkpoint is made, so the next start is a recovery from a crash.
    stop_signal = signal.SIGQUIT
    password = "a-password-for-tests"

    def __init__(self, fsync=True):
        """Without fsync it still survives its own crash, though not the machine's."""
        super().__init__()
        self.fsync = fsync

    def command(self):
        if not (self.folder / "data").exists():
            (self.folder / "password").write_text(self.password)
            options = (
                "--username cardsite --pwfile password --auth scram-sha-256 -E UTF8 --locale C --no-sync"
            )
            self._run("initdb", "data", *options.split())
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", self.folder, f"--fsync={self.fsync}"]
        return [program("postgres"), "-D", "data", *options]

    def is_ready(self):
        probe = [program("pg_isready"), "--quiet", "--dbname", self.url("postgres")]
        return super().is_ready() and subprocess.run(probe).returncode == 0

    def url(self, database):
        return f"postgres://cardsite:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The address of an empty database."""
        self.sql(self.url("postgres"), f"CREATE DATABASE {(name := 'site_' + secrets.token_hex(4))}")
        return self.url(name)

    def sql(self, url, statement):
        return self._run("psql", "--no-psqlrc", "-At", "--command", statement, url).strip()

    @contextmanager
    def locked(self, url, table):
        command = [program("psql"), "--no-psqlrc", url]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as other:
            print(f"BEGIN; LOCK {table} IN EXCLUSIVE MODE;", file=other.stdin, flush=True)
            assert "LOCK TABLE\n" in other.stdout
            yield
            other.communicate()

    def _run(self, name, *arguments):
        command = [program(name), *arguments]
        done = subprocess.run(command, user=self.user, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout


class PgBouncer(Service):
    """In transaction mode, and otherwise as it comes."""

    user = Postgres.user
    stop_signal = signal.SIGKILL

    def __init__(self, postgres):
        super().__init__()
        self.postgres = postgres
        (self.folder / "users").write_text(f'"cardsite" "{postgres.password}"\n')
        (self.folder / "ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\npool_mode = transaction\n"
        )

    def command(self):
        return [program("pgbouncer"), "ini"]

    def url_for(self, direct):
        return direct.replace(f":{self.postgres.port}/", f":{self.port}/")


class Redis(Service):
    # It saves nothing, so it starts again empty.
    stop_signal = signal.SIGKILL
    password = "slashed/for-tests"

    def command(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--requirepass", self.password]
        return [program("redis-server"), *options, "--unixsocket", self.folder / "socket", "--save", ""]

    @property
    def url(self):
        return f"redis://:{quote(self.password, safe='')}@127.0.0.1:{self.port}/0"
