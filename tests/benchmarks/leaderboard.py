"""The CPU that the leaderboard's pages take at 1,000,000 wins, against 10,000; and the slowest filter.

    python -m tests.benchmarks.leaderboard

It needs 2 GB of memory, and as much temporary space for a SQLite file.
"""

import os
import re
import statistics
import sys
import tempfile
import time
from html import unescape
from itertools import product
from urllib.parse import urlencode

FEW, MANY, LIMIT = 10_000, 1_000_000, 2
RUNS = 25


def cost(client, address, runs=RUNS):
    """The median CPU milliseconds."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        response = client.get(address)
        times.append(time.process_time() - start)
        assert response.status_code == 200, address
    return 1000 * statistics.median(times)


def next_page(client, address):
    link = re.search(r'rel="next" href="([^"]+)"', client.get(address).content.decode())
    return address.partition("?")[0] + unescape(link[1])


def middle_page(address, rows, order):
    """The page that follows the middle row of a list."""
    from games.leaderboard.paging import write_cursor

    place = rows.count() // 2
    cursor = write_cursor(place, rows.order_by(*order)[place - 1], order)
    return f"{address}{'&' if '?' in address else '?'}after={cursor}"


def page_costs(client):
    from games.leaderboard import rankings
    from games.models import Deal, SolvedDeal

    from .leaderboard_rows import POPULAR

    def entries(order):
        return rankings.deal_entries(Deal.objects.get(pk=1), "", False, order), order

    lists = {
        "Solved deals": ("/leaderboard/", SolvedDeal.objects.all(), rankings.NEWEST),
        "A deal by moves": (POPULAR, *entries(rankings.BY_MOVES)),
        "A deal by time": (f"{POPULAR}?sort=time", *entries(rankings.BY_TIME)),
        "Players": ("/leaderboard/players/", rankings.players("", False), rankings.BY_DEALS),
    }
    costs = {}
    for name, (address, rows, order) in lists.items():
        costs[name] = cost(client, address)
        costs[f"{name}, next page"] = cost(client, next_page(client, address))
        costs[f"{name}, middle page"] = cost(client, middle_page(address, rows, order))
    return costs


def filter_costs(client):
    """Of combinations of every filter and sort."""
    games = [
        "",
        "game=freecell",
        "game=freecell&cells=0",
        "game=klondike&draw=3&passes=1",
        "draw=3",
        "kings-only=1",
        "game=eight-off",
    ]
    choices = {
        "period": ["", "day", "month", "year"],
        "assisted": ["", "no", "yes"],
        "sort": ["newest", "players", "moves", "time"],
        "number": ["", "616"],
    }
    costs = {}
    for game, *values in product(games, *choices.values()):
        rest = urlencode({name: value for name, value in zip(choices, values, strict=True) if value})
        address = "/leaderboard/?" + f"{game}&{rest}".lstrip("&")
        costs[address] = cost(client, address, runs=3)
    return costs


def main(folder):
    os.environ.update(CARDSITE_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="cardsite.settings")
    os.environ.pop("DATABASE_URL", None)
    import django

    django.setup()
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client

    from .leaderboard_rows import fill

    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    client, costs = Client(SERVER_NAME="localhost"), {}
    for wins in (FEW, MANY):
        call_command("flush", interactive=False, verbosity=0)
        connection.cursor().execute("PRAGMA cache_size = -1000000")
        fill(wins)
        # The pages are measured with the site's own cache.
        connection.close()
        costs[wins] = page_costs(client)
    print(f"{'CPU ms':30}{FEW:>10,}{MANY:>11,}  ratio (at most {LIMIT})")
    for name, few in costs[FEW].items():
        print(f"{name:30}{few:10.1f}{costs[MANY][name]:11.1f}{costs[MANY][name] / few:7.2f}")
    filters = filter_costs(client)
    slowest = max(filters, key=filters.get)
    print(f"{len(filters)} filters at {MANY:,} wins: median {statistics.median(filters.values()):.1f} ms")
    print(f"The slowest: {filters[slowest]:.1f} ms, {slowest}")
    return any(costs[MANY][name] > LIMIT * few for name, few in costs[FEW].items())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(temporary))
