"""How soon the analysis board has a FreeCell position's verdicts: python -m tests.benchmarks.analysis

Positions are taken along the coach's wins, and one random move off them. Times are wall time, from the
request for the position to the reply that holds the verdict, so use an idle machine.
"""

import re
import sys
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from urllib.parse import urlencode

import tests.sandbox  # noqa: F401
from cardsite.process.startup import start_django
from games.engine import deal, legal_moves
from games.engine.catalogue import GAMES
from games.formats.notation import walk
from tests.coach.stored import wait_for_coach
from tests.server import Site

start_django()

from tests.hosting.remote import Remote  # noqa: E402

DEALS, DEPTHS = range(1, 11), (0, 10, 20, 40)
AS_SCRIPT = {"HX-Request": "true"}


def replies(client, url):
    """Each reply that the page gets, at the pace that it keeps."""
    text = client.get(url, AS_SCRIPT).text
    yield text
    while wait := re.search(r'data-wait="(\d+)"', text):
        sleep(int(wait[1]) / 1000)
        yield (text := client.get(url + "&poll=1", AS_SCRIPT).text)


def timed(client, url):
    """Seconds until the first verdict and until the page stops waiting, and how many stay unknown."""
    began, first = perf_counter(), None
    for text in replies(client, url):
        kinds = re.findall(r'data-kind="(\w+)"\s+data-short', text)
        if first is None and set(kinds) != {"unknown"}:
            first = perf_counter() - began
    last = perf_counter() - began
    return first or last, last, kinds.count("unknown")


def positions(client, number, random):
    path = f"/analysis/freecell/number/{number}/"
    client.get(path)
    client.post(path)
    list(replies(client, path + "?at=0"))
    line = client.get(path + "?download=1").text.split()
    for depth in DEPTHS:
        steps = walk(" ".join(line[: depth + 1]), deal(GAMES["freecell"], number))
        for last in dict.fromkeys([line[depth], str(random.choice(legal_moves(steps[-1].before)))]):
            yield path + "?" + urlencode({"moves": " ".join([*line[:depth], last]), "at": depth + 1})


def main(deals=DEALS):
    with TemporaryDirectory() as folder, Site(Path(folder)) as site:
        wait_for_coach(site)
        client, random = Remote(site.url), Random(1)
        found = [timed(client, url) for number in deals for url in positions(client, number, random)]
    firsts, lasts, unknown = zip(*found, strict=True)
    for name, times, most in (("The first verdict", firsts, 0.5), ("All verdicts", lasts, 2)):
        p95 = quantiles(times, n=20, method="inclusive")[-1]
        print(
            f"{name}: median {median(times):.2f} s, 95th percentile {p95:.2f} s, slowest {max(times):.2f} s "
            f"(at most {most})"
        )
    print(f"{len(found)} positions; {sum(unknown)} moves stayed unknown")
    return max(firsts) > 0.5 or max(lasts) > 2


if __name__ == "__main__":
    sys.exit(main())
