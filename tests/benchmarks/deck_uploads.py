"""What long deck files cost a real server, and the players at its tables."""

import html
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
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

MOST_TABLE_SECONDS, MOST_REFUSAL_SECONDS = 0.5, 1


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


def read(site, text):
    """As the page does it: a file that is turned away is sent again."""
    remote = visitor(site)
    _, reply = post(remote, upload(text))
    while reply.status_code == 429:
        time.sleep(int(reply.headers["Retry-After"]))
        _, reply = post(remote, hidden(reply))
    assert "20,000 decks" in " ".join(reply.text.split())
    return reply


def open_table(remote, web):
    """The seconds taken, and the web process's CPU seconds meanwhile: the wait, had it a core to itself."""
    began, used = time.perf_counter(), sum(web.cpu_times()[:2])
    assert remote.get("/freecell/617/").status_code == 200
    return time.perf_counter() - began, sum(web.cpu_times()[:2]) - used


def main():
    texts = [clean(*(numbers(3 * seed + n) for seed in range(20_000))) for n in range(3)]
    with TemporaryDirectory() as folder, Site(Path(folder), "--no-worker") as site:
        player = visitor(site)
        web = max(psutil.Process(site.process.pid).children(True), key=lambda child: child.num_threads())
        quiet = median(open_table(player, web)[0] for _ in range(9))
        began, tables = time.perf_counter(), []
        with ThreadPoolExecutor(3) as threads:
            reads = [threads.submit(read, site, text) for text in texts]
            while not all(each.done() for each in reads):
                tables.append(open_table(player, web))
                time.sleep(0.05)
        print(f"Three files of {len(texts[0]) / 1e6:.1f} MB were read in {time.perf_counter() - began:.1f} s")
        waits, cpu = zip(*tables, strict=True)
        print(
            f"A table: {quiet:.2f} s alone; meanwhile median {median(waits):.2f} s, most {max(waits):.2f} s"
        )
        print(f"The same in the server's CPU time: median {median(cpu):.2f} s, most {max(cpu):.2f} s")
        fields = hidden(reads[0].result())
        pages = [post(player, fields | {"page": f"all {number}"})[0] for number in range(100, 1000, 100)]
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
    # Each overstates the wait: wall time on a busy machine, and CPU time when threads run side by side.
    sys.exit(max(map(min, tables)) > MOST_TABLE_SECONDS or slowest > MOST_REFUSAL_SECONDS)


if __name__ == "__main__":
    main()
