"""How many players one node holds, each making a move a second, and whether its memory stays flat.

    python -m tests.benchmarks.load capacity   # two minutes for each database
    python -m tests.benchmarks.load capacity --coach
    python -m tests.benchmarks.load memory     # ten minutes for each

It starts its own servers on loopback: a node on SQLite, then a node on PostgreSQL and Redis. They share this
machine's cores with the players. With --coach, so does the worker: every player then has the lamp on, and
asks for a hint after one move in ten.
"""

import argparse
import asyncio
import random
import resource
import sqlite3
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.benchmarks.load_players import (
    Browser,
    CoachedPlayer,
    FloorCaller,
    Player,
    flat_out,
    once_a_second,
    some_deals,
)
from tests.coach.stored import wait_for_coach
from tests.hosting.services import Postgres, Redis
from tests.server import Site

SLOWEST_P99, LEAST_SHARE_OF_FLOOR, MOST_GROWTH = 0.1, 0.5, 1.05
CALLERS, ROUNDS, ROUND_SECONDS = 8, 12, 2
TRIALS, TRIAL_SECONDS, MOST_PLAYERS = 5, 15, 5_000
CROWD = 100_000


class Node(ExitStack):
    """A site on one kind of database, with the floor view added."""

    def __init__(self, database, processes, coach):
        super().__init__()
        self.database, self.processes, self.coach, self.servers = database, processes, coach, {}

    def start(self):
        environment = {
            "DJANGO_SETTINGS_MODULE": "tests.benchmarks.floor_settings",
            "DATABASE_URL": "",
            "REDIS_URL": "",
        }
        if self.database == "postgres":
            postgres, redis = self.enter_context(Postgres()), self.enter_context(Redis())
            environment |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
            self.servers = {"PostgreSQL": postgres, "Redis": redis}
        folder = Path(self.enter_context(TemporaryDirectory()))
        site = Site(folder, "--no-worker", "--processes", str(self.processes), **environment)
        self.site = self.servers["web"] = self.enter_context(site)
        if self.coach:
            self.servers["worker"] = Site(folder, **environment).spawn("worker")
            self.callback(self.servers["worker"].kill)
            wait_for_coach(site)

    def family(self, name):
        parent = psutil.Process(self.servers[name].process.pid)
        return [parent, *parent.children(recursive=True)]

    def counters(self):
        """Totals so far: seconds of CPU for each server, and bytes."""
        totals = {name: sum(sum(each.cpu_times()[:4]) for each in self.family(name)) for name in self.servers}
        return totals | {
            "stored": self._stored(),
            "sent": Browser.traffic["bytes"],
            "moves": Browser.traffic["moves"],
        }

    def megabytes(self):
        return sum(each.memory_info().rss for each in self.family("web")) / 2**20

    def _stored(self):
        if postgres := self.servers.get("PostgreSQL"):
            url = self.site.environment["DATABASE_URL"]
            return int(postgres.sql(url, "SELECT pg_database_size(current_database())"))
        with closing(sqlite3.connect(self.site.data_dir / "cardsite.sqlite3")) as database:
            return database.execute(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            ).fetchone()[0]


def describe(delays, errors):
    p50, p99 = (1000 * percentile(delays, share) for share in (0.5, 0.99))
    return f"median {p50:.0f} ms, 99th percentile {p99:.0f} ms, {errors.total()} errors {dict(errors) or ''}"


def percentile(delays, share):
    return delays[int(share * len(delays))]


async def seated(node, deals, count, coach=False):
    players = [(CoachedPlayer if coach else Player)(node.site.port, deals) for _ in range(count)]
    for player in players:
        await player.step()
        player.rest()
    return players


async def capacity(node, deals, _):
    callers = await seated(node, deals, CALLERS * node.processes)
    probers = [FloorCaller(node.site.port) for _ in callers]
    # In turn, so that both meet the same machine. The first round warms the server.
    rounds = [
        [await flat_out(group, ROUND_SECONDS) for group in (callers, probers)] for _ in range(1 + ROUNDS)
    ]
    moves, floor = (sum(rates) / ROUNDS for rates in zip(*rounds[1:], strict=True))
    print(f"  Flat out: {moves:.0f} moves a second; the floor view {floor:.0f}; ratio {moves / floor:.2f}")

    players = await seated(node, deals, min(int(moves), MOST_PLAYERS), node.coach)
    held, too_many, costs = 0, len(players), None
    for _ in range(TRIALS):
        count, before = (held + too_many) // 2, node.counters()
        delays, errors = await once_a_second(players[:count], TRIAL_SECONDS)
        print(f"  {count} players: {describe(delays, errors)}")
        if percentile(delays, 0.99) < SLOWEST_P99 and not errors:
            held, costs = count, {name: total - before[name] for name, total in node.counters().items()}
        else:
            too_many = count
    for browser in (*callers, *probers, *players):
        browser.leave()
    print(f"  Holds {held} players, in {node.megabytes():.0f} MB")
    if node.coach:
        print(f"  Questions, in all trials: {CoachedPlayer.summary()}")
    if costs:
        report_costs(node, held, {name: total / costs["moves"] for name, total in costs.items()})
    return bool(held) and moves / floor >= LEAST_SHARE_OF_FLOOR


def report_costs(node, held, each):
    processor = ", ".join(f"{name} {1000 * each[name]:.2f} ms" for name in node.servers)
    print(f"  Each move: {each['sent']:.0f} bytes sent, {each['stored']:.0f} stored; CPU: {processor}")
    cores = ", ".join(f"{name} {CROWD * each[name]:.0f}" for name in node.servers)
    print(f"  {CROWD:,} players, in proportion: {CROWD / held:.0f} such nodes; busy cores: {cores};")
    gigabits, gigabytes = CROWD * each["sent"] * 8 / 1e9, CROWD * each["stored"] * 3600 / 1e9
    print(f"    {gigabits:.1f} Gbit/s sent, {gigabytes:.0f} GB stored an hour")


async def memory(node, deals, options):
    players, sizes, failures = await seated(node, deals, options.players, node.coach), [], 0
    for minute in range(1, options.minutes + 1):
        delays, errors = await once_a_second(players, 60)
        sizes.append(node.megabytes())
        failures += errors.total()
        print(f"  Minute {minute}: {sizes[-1]:.1f} MB, {describe(delays, errors)}")
    for player in players:
        player.leave()
    # Caches fill during the first minutes.
    growth = sizes[-1] / sizes[len(sizes) // 5]
    print(f"  Memory at the end, against minute {len(sizes) // 5 + 1}: {growth:.3f} (at most {MOST_GROWTH})")
    return growth <= MOST_GROWTH and not failures


def main():
    modes = {"capacity": capacity, "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("mode", choices=modes)
    parser.add_argument("--database", choices=["sqlite", "postgres"], help="default: each in turn")
    parser.add_argument("--processes", type=int, default=1, help="the node's web processes")
    parser.add_argument("--coach", action="store_true", help="with a worker, lamps and hints")
    parser.add_argument("--players", type=int, default=50, help="for memory")
    parser.add_argument("--minutes", type=int, default=10, help="for memory")
    options = parser.parse_args()

    sys.stdout.reconfigure(line_buffering=True)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(2 * MOST_PLAYERS, most_files), most_files))
    random.seed(1)
    deals, met = some_deals(), []
    for database in [options.database] if options.database else ["sqlite", "postgres"]:
        print(f"{database}, web processes: {options.processes}, cores: {psutil.cpu_count()}")
        with Node(database, options.processes, options.coach) as node:
            node.start()
            met.append(asyncio.run(modes[options.mode](node, deals, options)))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
