"""Simulated browsers, on bare sockets so that they leave the processor to the server."""

import asyncio
import random
import re
from collections import Counter
from time import monotonic
from urllib.parse import urlencode

from games.engine.advice import is_stuck
from games.engine.catalogue import GAMES
from tests.benchmarks.move_cost import game_url, wandering

DEALS, MOVES = 20, 120
# As long as the page waits.
TIMEOUT = 8


class Refused(Exception):
    pass


class Browser:
    """One connection, kept open."""

    traffic = Counter()

    def __init__(self, port):
        self.port, self.cookies, self.writer = port, {}, None

    async def ask(self, path, fields=None):
        # The server closes a connection that has long been idle, and a browser then opens another.
        if self.writer and self.reader.at_eof():
            self.writer = self.writer.close()
        if not self.writer:
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        cookies = "; ".join(map("=".join, self.cookies.items()))
        lines = ["Host: 127.0.0.1", "Accept-Encoding: gzip", f"Cookie: {cookies}"]
        body = urlencode({**fields, "csrfmiddlewaretoken": self.cookies["csrftoken"]}) if fields else ""
        if fields:
            lines += ["HX-Request: true", "Content-Type: application/x-www-form-urlencoded"]
        start = f"{'POST' if fields else 'GET'} {path} HTTP/1.1"
        self.writer.write("\r\n".join([start, *lines, f"Content-Length: {len(body)}", "", body]).encode())
        async with asyncio.timeout(TIMEOUT):
            head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
            content = await self.reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
        if not head.startswith("HTTP/1.1 200"):
            raise Refused(head.splitlines()[0])
        self.cookies.update(re.findall(r"set-cookie: +(\w+)=([^;]*)", head))
        if fields:
            self.traffic.update(posts=1, bytes=len(head) + len(content))
        return content

    def leave(self):
        if self.writer:
            self.writer.close()
        self.cookies, self.writer = {}, None


class FloorCaller(Browser):
    async def step(self):
        if not self.cookies:
            await self.ask("/floor/")
        await self.ask("/floor/", {"move": "3a", "version": 1})


class Player(Browser):
    """A guest who makes random legal moves in one of the games, and in time gives way to a new one."""

    def __init__(self, port, deals):
        super().__init__(port)
        self.deals = deals

    async def step(self):
        if not self.cookies:
            self.url, self.line = random.choice(self.deals)
            self.version = 0
            await self.ask(self.url)
        reply = await self.ask(self.url, {"move": self.line[self.version], "version": self.version})
        if not self.version:
            self.url = game_url(reply)
        self.version += 1
        if self.version == len(self.line):
            self.leave()


def some_deals():
    """Of many lengths, so that the players do not all finish together. None gets to "No moves left"."""

    def goes_on(position):
        return not position.is_won and not is_stuck(position)

    return [
        (f"/{rules.key}/{number}/", wandering(rules, number, MOVES // 2 + MOVES * number // DEALS, goes_on))
        for rules in GAMES.values()
        for number in range(1, DEALS + 1)
    ]


async def flat_out(callers, seconds):
    """Requests answered each second, when every caller asks again at once."""
    start = monotonic()

    async def run(caller):
        count = 0
        while monotonic() < start + seconds:
            await caller.step()
            count += 1
        return count

    return sum(await asyncio.gather(*map(run, callers))) / (monotonic() - start)


async def once_a_second(players, seconds):
    """The seconds that each move took, sorted, and the errors. Moves are due at random in each second."""
    start, delays, errors = monotonic(), [], Counter()

    async def run(player):
        for second in range(seconds):
            due = start + second + random.random()
            await asyncio.sleep(due - monotonic())
            try:
                await player.step()
            except (Refused, OSError, EOFError) as error:
                errors[repr(error)] += 1
                player.leave()
            # From when it was due, not sent, so that a slow server cannot hide by slowing its players.
            delays.append(monotonic() - due)
            if monotonic() > start + seconds + 1:
                return

    await asyncio.gather(*map(run, players))
    return sorted(delays), errors
