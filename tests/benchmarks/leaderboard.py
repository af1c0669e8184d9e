"""The CPU that the leaderboard's pages take at 1,000,000 wins, against 10,000; and the slowest filter.

    python -m tests.benchmarks.leaderboard

Each ranking is read by the player who is last in it, whose own row costs the most to place.
It needs 2 GB of memory, and as much temporary space for a SQLite file.
"""

import os
import re
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from html import unescape
from itertools import product
from urllib.parse import urlencode

FEW, MANY, LIMIT = 10_000, 1_000_000, 2
RUNS = 25


def cost(client, address, player=0):
    """CPU milliseconds."""
    from .leaderboard_rows import token_of

    client.cookies["guest"] = token_of(player)
    start = time.process_time()
    response = client.get(address)
    assert response.status_code == 200, address
    return 1000 * (time.process_time() - start)


def next_page(client, address):
    link = re.search(r'rel="next"\s+href="([^"]+)"', client.get(address).content.decode())
    return address.partition("?")[0] + unescape(link[1])


def middle_page(address, rows, order):
    """The page that follows the middle row of a list."""
    from games.leaderboard.paging import write_cursor

    place = rows.count() // 2
    cursor = write_cursor(place, rows.order_by(*order)[place - 1], order)
    return f"{address}{'&' if '?' in address else '?'}after={cursor}"


def pages(client):
    from games.leaderboard import rankings
    from games.leaderboard.weeks import this_week
    from games.models import Deal, Player, SolvedDeal

    from .leaderboard_rows import POPULAR

    def entries(order):
        return rankings.deal_entries(Deal.objects.get(pk=1), "", False, order), order

    lists = {
        "Solved deals": ("/leaderboard/", SolvedDeal.objects.all(), rankings.NEWEST),
        "A deal by moves": (POPULAR, *entries(rankings.BY_MOVES)),
        "A deal by time": (f"{POPULAR}?sort=time", *entries(rankings.BY_TIME)),
        "Players": ("/leaderboard/players/", rankings.players("", False), rankings.BY_DEALS),
    }
    addresses = {}
    for name, (address, rows, order) in lists.items():
        reader = getattr(rows.order_by(*order).last(), "player_id", 0)
        addresses[name] = address, reader
        addresses[f"{name}, next page"] = next_page(client, address), reader
        addresses[f"{name}, middle page"] = middle_page(address, rows, order), reader
    for measure, week in product(("deals", "streak", "par", "puzzles"), ("", this_week())):
        order = rankings.LOWEST if measure == "par" else rankings.HIGHEST
        if last := rankings.standings(measure, "", week).order_by(*order).last():
            address = f"/leaderboard/players/?by={measure}" + "&period=week" * bool(week)
            addresses[f"Players by {measure}" + ", this week" * bool(week)] = address, last.player_id
    regular = Player.objects.latest("pk").pk
    return addresses | {"The map": ("/freecell/progress/", regular), "Your page": ("/statistics/", regular)}


def filled_database(path, wins):
    from django.core.management import call_command
    from django.db import connections

    from .leaderboard_rows import fill

    connections["default"] = database = connections["default"].copy()
    database.settings_dict["NAME"] = path
    call_command("migrate", verbosity=0)
    database.cursor().execute("PRAGMA cache_size = -1000000")
    fill(wins)
    # The pages are measured with the site's own cache.
    database.close()
    return database


def page_costs(client, folder):
    """Each page's median at the two sizes. They take turns, so that a busy machine slows both alike."""
    from django.db import connections

    sites = [(filled_database(f"{folder}/{wins}.sqlite3", wins), pages(client)) for wins in (FEW, MANY)]
    times = defaultdict(lambda: ([], []))
    for _, name, size in product(range(RUNS), sites[0][1], range(len(sites))):
        connections["default"], addresses = sites[size]
        times[name][size].append(cost(client, *addresses[name]))
    return {name: [statistics.median(each) for each in both] for name, both in times.items()}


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
        costs[address] = statistics.median(cost(client, address) for _ in range(3))
    return costs


def start_django(folder):
    os.environ.update(CARDSITE_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="cardsite.settings")
    os.environ.pop("DATABASE_URL", None)
    import django

    django.setup()


def main(folder):
    start_django(folder)
    from django.core.management import call_command
    from django.test import Client

    call_command("collectstatic", interactive=False, verbosity=0)
    client = Client(SERVER_NAME="localhost")
    costs = page_costs(client, folder)
    print(f"{'CPU ms':30}{FEW:>10,}{MANY:>11,}  ratio (at most {LIMIT})")
    for name, (few, many) in costs.items():
        print(f"{name:30}{few:10.1f}{many:11.1f}{many / few:7.2f}", flush=True)
    filters = filter_costs(client)
    slowest = max(filters, key=filters.get)
    print(f"{len(filters)} filters at {MANY:,} wins: median {statistics.median(filters.values()):.1f} ms")
    print(f"The slowest: {filters[slowest]:.1f} ms, {slowest}")
    return any(many > LIMIT * few for few, many in costs.values())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(temporary))
