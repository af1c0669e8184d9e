"""A real `cardsite serve`, for tests and benchmarks."""

import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress

CARDSITE = [sys.executable, "-m", "cardsite"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=60):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {seconds} s."
        time.sleep(0.05)
    return value


class Site:
    command, cwd = CARDSITE, None

    def __init__(self, data_dir, *arguments, **environment):
        self.data_dir, self.arguments, self.port = data_dir, arguments, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {**os.environ, "CARDSITE_DATA_DIR": str(data_dir), **environment}
        self.log = data_dir / f"serve-{self.port}.log"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        return self.launch("serve", "--port", str(self.port), *self.arguments)

    def launch(self, *arguments):
        self.spawn(*arguments)
        wait_for(self._is_healthy, 180)
        return self

    def spawn(self, *arguments):
        command = [*self.command, *arguments]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, env=self.environment, cwd=self.cwd, stdout=log, stderr=log, start_new_session=True
            )
        return self

    def kill(self):
        """SIGKILL for the server and its children."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def run(self, *arguments):
        """The output of another command on the same site."""
        done = self.attempt(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refusal(self, *arguments):
        """The one line with which a command declines."""
        done = self.attempt(*arguments)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
        return done.stderr

    def attempt(self, *arguments):
        command = [*self.command, *arguments]
        return subprocess.run(
            command, env=self.environment, cwd=self.cwd, capture_output=True, text=True, timeout=600
        )

    def shell(self, code):
        return self.run("manage", "shell", "--no-imports", "--command", code).strip()

    def _is_healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(OSError), urllib.request.urlopen(f"{self.url}/healthz", timeout=5) as reply:
            return reply.status == 200
