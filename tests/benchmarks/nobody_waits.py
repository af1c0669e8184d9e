"""How long a move takes while other people keep one web process busy.

    python -m tests.benchmarks.nobody_waits [--only CROWD ...]

It starts its own site on loopback, on SQLite with a worker. Times are wall time, so use an idle machine.
"""

import argparse
import asyncio
import random
import sys
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic

import tests.sandbox  # noqa: F401
from tests.benchmarks.load_players import (
    Browser,
    CoachedPlayer,
    Player,
    once_a_second,
    some_deals,
    text_of,
)
from tests.coach.stored import wait_for_coach
from tests.formats.samples import clean, numbers
from tests.hosting.stalling import half_a_post, many_gets, stalled
from tests.server import Site

SLOWEST_MOVE, MOST_WITH_LAMPS = 0.3, 2
CROWD, PLAYERS, ROUNDS, ROUND_SECONDS = 30, 40, 3, 15
PASSWORD = "four aces and a king"
names = (f"Pupil{number}" for number in count())


async def visitors(site, how_many, path):
    browsers = [Browser(site.port, patience=300) for _ in range(how_many)]
    for browser in browsers:
        await browser.ask(path)
    return browsers


def sign_up(browser, name):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return browser.submit("/account/sign-up/", fields, status=302)


async def sign_ups(site):
    """30 sign up at once"""
    return [sign_up(browser, next(names)) for browser in await visitors(site, CROWD, "/account/sign-up/")]


async def sign_ins(site):
    """30 sign in at once"""
    members = [next(names) for _ in range(CROWD)]
    await asyncio.gather(*map(sign_up, await visitors(site, CROWD, "/account/sign-up/"), members))
    return [
        browser.submit("/account/sign-in/", {"username": name, "password": PASSWORD}, status=302)
        for browser, name in zip(await visitors(site, CROWD, "/account/sign-in/"), members, strict=True)
    ]


async def upload(browser, text, decks):
    part = 'Content-Disposition: form-data; name="file"; filename="decks.txt"'
    body = f"--edge\r\n{part}\r\n\r\n{text}\r\n--edge--\r\n".encode()
    headers = [
        "Content-Type: multipart/form-data; boundary=edge",
        f"X-CSRFToken: {browser.cookies['csrftoken']}",
    ]
    page = text_of(await browser.send("/decks/", body, *headers))
    assert f"{decks:,} decks" in " ".join(page.split())


async def uploads(site, people=CROWD, decks=650):
    """30 upload a deck file of 97 KB"""
    text = clean(*map(numbers, range(decks)))
    return [upload(browser, text, decks) for browser in await visitors(site, people, "/decks/")]


async def large_uploads(site):
    """three upload a deck file of 3 MB"""
    return await uploads(site, 3, 20_000)


async def solutions(site):
    """one checks six solutions of 9,999 moves"""
    [browser] = await visitors(site, 1, path := "/export/freecell/number/617/")

    async def check():
        page = text_of(await browser.submit(path, {"text": "2a" + " ab ba" * 4999}))
        assert "Every move is legal" in page

    return [check() for _ in range(6)]


async def stall(site, how_many, text):
    with stalled(site, how_many, text):
        await asyncio.sleep(3)


async def stalled_posts(site):
    """eight posts stall half sent"""
    return [stall(site, 8, half_a_post("/freecell/617/"))]


async def stalled_readers(site):
    """eight readers stall"""
    return [stall(site, 8, many_gets("/static/admin/js/vendor/jquery/jquery.js", 40))]


CROWDS = [sign_ups, sign_ins, uploads, large_uploads, solutions, stalled_posts, stalled_readers]


async def everything(site):
    """all of these at once"""
    return [request for crowd in CROWDS for request in await crowd(site)]


async def beside(crowd, site, deals):
    player, waits = Player(site.port, [max(deals, key=lambda deal: len(deal[1]))]), []
    await player.step()
    requests = asyncio.gather(*(await crowd(site)))
    while not requests.done():
        await asyncio.sleep(0.05)
        asked = monotonic()
        await player.step()
        waits.append(monotonic() - asked)
    await requests
    print(
        f"While {crowd.__doc__}, a move takes {median(waits):.3f} s, and at most {max(waits):.3f} "
        f"(target {SLOWEST_MOVE}; {len(waits)} moves)"
    )
    return max(waits) <= SLOWEST_MOVE


async def lamps(site, deals):
    wait_for_coach(site)
    players = [CoachedPlayer(site.port, deals, lamp=False) for _ in range(PLAYERS)]
    await once_a_second(players, 3)
    waits, failures = {False: [], True: []}, 0
    # In turn, so that both meet the same machine.
    for lamp in (False, True) * ROUNDS:
        for player in players:
            player.lamp = lamp
        await asyncio.sleep(2)
        CoachedPlayer.summary()
        before = Browser.traffic.copy()
        delays, errors = await once_a_second(players, ROUND_SECONDS)
        waits[lamp] += delays
        failures += errors.total()
        sent = Browser.traffic - before
        print(
            f"  {sent['moves']} moves, {sent['questions']} requests to the coach: {CoachedPlayer.summary()}"
        )
    off, on = median(waits[False]), median(waits[True])
    print(
        f"While {PLAYERS} players ask for a hint in ten, a move takes {on:.4f} s with lamps and {off:.4f} "
        f"without: {on / off:.2f} times (target {MOST_WITH_LAMPS}; {failures} errors)"
    )
    return on <= MOST_WITH_LAMPS * off and not failures


def main():
    crowds = {crowd.__name__: crowd for crowd in [*CROWDS, everything, lamps]}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=crowds, default=crowds)
    chosen = [crowds[name] for name in parser.parse_args().only]
    sys.stdout.reconfigure(line_buffering=True)
    random.seed(1)
    deals = some_deals()
    with TemporaryDirectory() as folder, Site(Path(folder)) as site:
        met = [
            asyncio.run(lamps(site, deals) if each is lamps else beside(each, site, deals)) for each in chosen
        ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
