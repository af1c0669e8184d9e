"""What long deck files cost a real server."""

import html
import re
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

import tests.sandbox  # noqa: F401
from cardsite.process.startup import start_django
from tests.benchmarks.deck_files import REFUSED
from tests.formats.samples import clean, numbers
from tests.server import Site

start_django()

from django.core.files.uploadedfile import SimpleUploadedFile  # noqa: E402
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart  # noqa: E402

from tests.hosting.remote import Remote  # noqa: E402

MOST_REFUSAL_SECONDS = 1


def visitor(site):
    remote = Remote(site.url)
    remote.get("/decks/")
    return remote


def upload(text):
    return {"file": SimpleUploadedFile("decks.txt", text.encode())}


def post(remote, fields):
    """The seconds taken, and the reply."""
    body = encode_multipart(BOUNDARY, fields)
    began = time.perf_counter()
    reply = remote._send("/decks/", body, {"Content-Type": MULTIPART_CONTENT})
    return time.perf_counter() - began, reply


def hidden(reply):
    fields = re.findall(r'name="(kept|reading)" value="([^"]*)"', reply.text)
    return {name: html.unescape(value) for name, value in fields}


def main():
    text = clean(*(numbers(seed) for seed in range(20_000)))
    with TemporaryDirectory() as folder, Site(Path(folder), "--no-worker") as site:
        player = visitor(site)
        web = max(psutil.Process(site.process.pid).children(True), key=lambda child: child.num_threads())
        seconds, reply = post(player, upload(text))
        assert "20,000 decks" in " ".join(reply.text.split())
        print(f"A file of {len(text) / 1e6:.1f} MB was read in {seconds:.1f} s")
        pages = [
            post(player, hidden(reply) | {"page": f"all {number}"})[0] for number in range(100, 1000, 100)
        ]
        print(f"Another page of the results: {median(pages):.2f} s")
        refused = {name: upload(make()) for name, make in REFUSED.items()}
        refused["a paste of 30 MB of quotes"] = {"text": '"' * 30_000_000}
        slowest = 0
        for name, fields in refused.items():
            seconds, reply = post(player, fields)
            assert reply.status_code in (400, 413)
            slowest = max(slowest, seconds)
            print(f"Refusing {name}: {seconds:.2f} s, with a reply of {len(reply.content) / 1000:.0f} KB")
        print(f"The web process then holds {web.memory_info().rss >> 20} MB")
    sys.exit(slowest > MOST_REFUSAL_SECONDS)


if __name__ == "__main__":
    main()
