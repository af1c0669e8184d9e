"""How long one worker keeps a player waiting while others load it: python -m tests.benchmarks.busy_coach

It starts a new install on loopback, with nothing compiled. Times are wall time, so use an idle machine.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event
from time import perf_counter, sleep
from urllib.parse import urlsplit

import tests.sandbox  # noqa: F401
from cardsite.process.startup import start_django
from games.engine.catalogue import GAMES
from tests.benchmarks.move_cost import wandering
from tests.coach.asking import ask
from tests.coach.stored import value, wait_for_coach
from tests.server import Site, wait_for

start_django()

from tests.hosting.remote import Remote, seat_at  # noqa: E402

ROUNDS = 3
# No deal is used twice, so no answer is known beforehand.
numbers = count(1001)
misses = []


def report(what, seconds, most):
    print(
        f"{what}: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s (at most {most})", flush=True
    )
    misses.append(max(seconds) > most)


def new_seat(site, key):
    seat = seat_at(site, path=f"/{key}/{(number := next(numbers))}/")
    seat.line = wandering(GAMES[key], number, 150)
    return seat


def answered(seat, question="hint"):
    """The seconds taken, and the answer."""
    began, reply = perf_counter(), ask(seat, question)
    while reply["state"] == "waiting":
        sleep(min(0.02 + (perf_counter() - began) / 10, 0.5))  # as the page does
        reply = ask(seat, question, "get")
    assert reply["state"] in ("winnable", "impossible", "unknown", "fair"), reply
    return perf_counter() - began, reply


def polled(client, path):
    """Each reply of a waiting page, until it shows a deal's par or a review's findings."""
    while "<strong>" not in (reply := client.get(f"{path}?poll=1", {"HX-Request": "true"})).text:
        assert reply.status_code == 200
        yield reply.text
        sleep(0.1)


def solve_time(site):
    client = Remote(site.url)
    client.get("/solve/")
    began = perf_counter()
    path = urlsplit(client.post("/solve/", {"game": "freecell", "number": next(numbers)}).url).path
    list(polled(client, path))
    assert "Par:" in client.get(path).text
    return perf_counter() - began


def given_up(site, key, moves):
    seat = new_seat(site, key)
    return seat.play(" ".join([*seat.line[:moves], "give-up"]))


def review_times(seat):
    """The seconds until its graph starts to show, and until it ends."""
    path, began = seat.state["url"] + "review/", perf_counter()
    seat.client.post(path)
    shown = [perf_counter() - began for text in polled(seat.client, path) if 'class="graph' in text]
    assert "Try again from here" in seat.client.get(path).text
    return min([*shown, perf_counter() - began]), perf_counter() - began


def new_install(site, began):
    answered(new_seat(site, "freecell"))
    print(f"A new install gives its first hint {perf_counter() - began:.0f} s after it is started")
    new_seat(site, "freecell").client.get("/puzzles/")
    wait_for(lambda: value(site, "select count(*) from games_puzzle"), 300)
    report("Its first puzzle", [perf_counter() - began], 60)
    wait_for_coach(site)


def thirty_at_once(site):
    seats = [new_seat(site, key) for key in ("forty-thieves", "freecell") * 15]
    for seat in seats:
        ask(seat, method="get")
    with ThreadPoolExecutor(len(seats)) as threads:
        return [seconds for seconds, _ in list(threads.map(answered, seats))[1::2]]


@contextmanager
def four_lamps(site):
    done = Event()

    def move_each_second(seat):
        for text in seat.line:
            ask(seat.play(text), "lamp")
            if done.wait(1):
                return

    with ThreadPoolExecutor(4) as threads:
        players = [threads.submit(move_each_second, new_seat(site, "forty-thieves")) for _ in range(4)]
        try:
            sleep(3)
            yield
        finally:
            done.set()
    for player in players:
        player.result()


def solve_after_long_looks(site):
    seats = []
    while len(seats) < 4:
        seat = new_seat(site, "forty-thieves")
        seats += [seat] * (answered(seat)[1]["state"] == "unknown")
    for seat in seats:
        ask(seat, "longer")
    sleep(1)
    for seat in seats:
        seat.play(seat.line[0])
    return solve_time(site)


def fair_hints(site, key):
    seat, times = new_seat(site, key), []
    seat.client.post("/settings/", {"only": "hints", "hints": "fair"})
    for text in seat.line[:11]:
        times.append(answered(seat)[0])
        seat.play(text)
    return times[1:]  # the first may wait for compiling


def long_review(site, key):
    seat, hints = given_up(site, key, 150), []
    with ThreadPoolExecutor(1) as threads:
        review = threads.submit(review_times, seat)
        while not review.done():
            hints.append(answered(seat_at(site, path=f"/freecell/{next(numbers)}/"))[0])
            sleep(0.5)
    return *review.result(), max(hints)


def main():
    with TemporaryDirectory() as folder:
        began = perf_counter()
        with Site(Path(folder), NUMBA_CACHE_DIR=f"{folder}/solver") as site:
            new_install(site, began)
            for key in (key for key, rules in GAMES.items() if rules.hides_cards):
                report(f"A fair hint in {key}", fair_hints(site, key), 1)
            hints = [seconds for _ in range(ROUNDS) for seconds in thirty_at_once(site)]
            report("A FreeCell hint, while 30 ask at once", hints, 2)
            losses = [given_up(site, "freecell", 40) for _ in range(ROUNDS)]
            with four_lamps(site):
                report("/solve/, beside four lamps", [solve_time(site) for _ in range(ROUNDS)], 2)
                report("A review of 40 moves, beside four lamps", [review_times(s)[1] for s in losses], 10)
            report("/solve/, after four long looks", [solve_after_long_looks(site) for _ in range(ROUNDS)], 2)
            for key in ("freecell", "klondike"):
                starts, ends, hints = zip(*(long_review(site, key) for _ in range(ROUNDS)), strict=True)
                report(f"A review of 150 moves of {key} starts to show", starts, 1)
                report("  and ends", ends, 20)
                report("  the slowest FreeCell hint meanwhile", hints, 2)
    sys.exit(any(misses))


if __name__ == "__main__":
    main()
