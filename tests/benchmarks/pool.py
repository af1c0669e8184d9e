"""What the pool of winnable deals costs, and how soon it serves: python -m tests.benchmarks.pool

start   A new install, with nothing compiled: when each of the most played games has an easy deal.
visits  A first visit to every game under every choice of options, and New deal elsewhere meanwhile.
idle    A stocked site's time to start, memory and CPU, against a checkout of an earlier release.

Times are wall time, so use an idle machine.
"""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from urllib.request import urlopen

import psutil

import tests.sandbox  # noqa: F401
from games.engine.catalogue import every_rules, options_key
from games.engine.newcomers import FIRST_GAMES
from tests.coach.stored import value, wait_for_coach
from tests.server import Site, wait_for

EASY_SECONDS, VISIT_SECONDS, IDLE_RATIO = 30, 3, 1.15
QUIET = 0.1  # of a core


def start(folder, _options):
    began, seconds = perf_counter(), {}
    easy = "select count(*) from games_dealanalysis where is_fresh and difficulty = 'easy' and options = ''"

    def all_have_one():
        for key in FIRST_GAMES[:3]:
            if key not in seconds and value(site, f"{easy} and variant = '{key}'"):
                seconds[key] = perf_counter() - began
                print(f"An easy deal of {key}: {seconds[key]:.1f} s (at most {EASY_SECONDS})")
        return len(seconds) == 3

    with Site(folder, NUMBA_CACHE_DIR=str(folder / "solver")) as site:
        wait_for(all_have_one, 900)
    return max(seconds.values()) <= EASY_SECONDS


def visit(site, address):
    """The seconds until the table arrives, and whether its deal is winnable."""
    began = perf_counter()
    with urlopen(site.url + address) as reply:
        is_winnable = "Winnable deal" in reply.read().decode()
    return perf_counter() - began, is_winnable


def visits(folder, options):
    addresses = [f"/{rules.key}/?{options_key(rules)}" for rules in every_rules()][:: options.every]
    waits, others, missed = {}, [], []
    with Site(folder) as site, ThreadPoolExecutor(1) as thread:
        wait_for_coach(site)
        sleep(3)
        for address in addresses:
            first = thread.submit(visit, site, address)
            while not (sleep(0.2) or first.done()):
                others.append(visit(site, "/freecell/")[0])
            waits[address], is_winnable = first.result()
            if waits[address] > VISIT_SECONDS or not is_winnable:
                missed.append(address)
                print(f"{address}: {waits[address]:.1f} s, {'winnable' if is_winnable else 'unchecked'}")
    slowest = max(waits, key=waits.get)
    print(
        f"{len(waits)} first visits: median {median(waits.values()):.2f} s, {slowest} {waits[slowest]:.2f} s"
    )
    print(f"Without a winnable deal in {VISIT_SECONDS} s: {len(missed)}")
    print(f"New deal in FreeCell meanwhile: slowest {max(others, default=0):.2f} s")
    return not missed


def processes(site):
    parent = psutil.Process(site.process.pid)
    return [parent, *parent.children(recursive=True)]


def share_of_a_core(site, seconds):
    used = [sum(each.cpu_times()[:2]) for each in processes(site)]
    sleep(seconds)
    return (sum(sum(each.cpu_times()[:2]) for each in processes(site)) - sum(used)) / seconds


def at_rest(folder, checkout):
    """Stocked in one run, and measured in the next."""
    folder.mkdir()
    site, starts = Site(folder), []
    site.cwd = checkout
    with site:
        wait_for(lambda: share_of_a_core(site, 10) < QUIET, 1800)
    for _ in range(5):
        began = perf_counter()
        with site:
            starts.append(perf_counter() - began)
    with site:
        wait_for(lambda: share_of_a_core(site, 10) < QUIET, 1800)
        return {
            "Seconds to start": min(starts),
            "Per cent of a core": 100 * share_of_a_core(site, 30),
            "MB": sum(each.memory_info().rss for each in processes(site)) / 2**20,
        }


def idle(folder, options):
    ours = at_rest(folder / "ours", None)
    if not options.against:
        print(*(f"{name}: {figure:.2f}" for name, figure in ours.items()), sep="\n")
        return True
    theirs = at_rest(folder / "theirs", options.against)
    for name, figure in ours.items():
        print(f"{name}: {figure:.2f} against {theirs[name]:.2f}, {figure / theirs[name]:.2f} times")
    return all(ours[name] <= IDLE_RATIO * theirs[name] for name in ours)


def main():
    parts = {"start": start, "visits": visits, "idle": idle}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--against", type=Path, help="for idle: a checkout of an earlier release")
    parser.add_argument("--every", type=int, default=1, help="for visits: take only every so many games")
    options, met = parser.parse_args(), []
    sys.stdout.reconfigure(line_buffering=True)
    for name in [options.only] if options.only else parts:
        with TemporaryDirectory() as folder:
            met.append(parts[name](Path(folder), options))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
