"""Click to hint, and the cost of a move, while the pool fills: python -m tests.benchmarks.hints [GAME...]

This is the worst case. The player never takes the hint, so nearly every one needs a search of its own.
"""

import sys
import tempfile
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter, sleep

import tests.sandbox  # noqa: F401
from cardsite.process.startup import start_django
from games.engine import legal_moves
from games.engine.catalogue import GAMES
from tests.browser.table import numbered
from tests.chromium import DESKTOP, launched
from tests.coach.stored import value, wait_for_coach
from tests.server import Site

start_django()

from tests.hosting.remote import seat_at  # noqa: E402

HINTS, HINTS_A_DEAL, MOVES = {"freecell": 40}, 5, 300
USUAL_HINTS = 20
# From the click to the end of the frame that shows the answer.
TIME_A_HINT = """() => new Promise((resolve) => {
    const began = performance.now();
    new MutationObserver((_, observer) => {
        const advice = document.querySelector('.advice[data-state]:not([data-state="waiting"])');
        if (!advice) return;
        observer.disconnect();
        const report = () => resolve([performance.now() - began, { ...advice.dataset }]);
        requestAnimationFrame(() => setTimeout(report));
    }).observe(document.querySelector(".coach"), { childList: true });
    document.querySelector('[data-key="i"]').click();
})"""


def p95(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def time_moves(site):
    seat, times = seat_at(site), []
    for word in ["3a", "undo"] * (MOVES // 2):
        began = perf_counter()
        seat.play(word)
        times.append(1000 * (perf_counter() - began))
        sleep(0.01)
    return times[10:]


def timed_hints(page, rules):
    """Milliseconds and verdicts, over deal after deal. A deal is left once it is lost."""
    random = Random(1)
    for number in count(1):
        table = numbered(page, rules.key, number)
        for _ in range(HINTS_A_DEAL):
            milliseconds, advice = page.evaluate(TIME_A_HINT)
            assert advice["state"] in ("winnable", "impossible", "unknown", "fair", "dead"), advice
            yield milliseconds, advice["state"]
            others = [m for m in legal_moves(table.position) if str(m) != advice.get("move")]
            if advice["state"] in ("impossible", "dead") or not others:
                break
            table.make(random.choice(others))


def main(keys):
    with tempfile.TemporaryDirectory() as folder, launched() as browser:
        with Site(Path(folder), "--no-worker") as site:
            idle = time_moves(site)
        with Site(Path(folder)) as site:
            wait_for_coach(site)
            found = "select count(*) from games_dealanalysis where number or token != ''"
            before = value(site, found)
            filling = time_moves(site)
            for name, measure in (("median", median), ("95th percentile", p95)):
                quiet, busy = measure(idle), measure(filling)
                print(f"A move, {name}: {quiet:.1f} ms idle, {busy:.1f} ms filling, {busy / quiet:.2f} times")
            page = browser.new_page(base_url=site.url, viewport=DESKTOP, reduced_motion="reduce")
            for rules in (GAMES[key] for key in keys):
                hints = timed_hints(page, rules)
                times, verdicts = zip(
                    *(next(hints) for _ in range(HINTS.get(rules.key, USUAL_HINTS))), strict=True
                )
                print(
                    f"{rules.name}: median {median(times):.0f} ms, 95th percentile {p95(times):.0f} ms, over "
                    f"{len(times)} hints ({verdicts.count('unknown')} unknown); "
                    f"deals found for the pool so far: {value(site, found) - before}",
                    flush=True,
                )


if __name__ == "__main__":
    main(sys.argv[1:] or GAMES)
