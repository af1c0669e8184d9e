"""Simulated browsers, on bare sockets so that they leave the processor to the server."""

import asyncio
import gzip
import random
import re
from collections import Counter
from time import monotonic
from urllib.parse import urlencode

from games.engine.catalogue import GAMES
from games.engine.dead_ends import is_stuck
from tests.benchmarks.move_cost import game_url, wandering

DEALS, MOVES, FEWEST_MOVES = 4, 120, 20
# As long as the page waits.
TIMEOUT = 8
HINTS_A_MOVE = 0.1
FORM, AS_SCRIPT = "Content-Type: application/x-www-form-urlencoded", "HX-Request: true"


class Refused(Exception):
    pass


class Browser:
    """It keeps its connections open, and opens another while they are in use."""

    traffic = Counter()

    def __init__(self, port, patience=TIMEOUT):
        self.port, self.patience, self.cookies, self.idle = port, patience, {}, []

    async def ask(self, path, fields=None):
        """Get a page, or post as a script does."""
        return await (self.submit(path, fields, AS_SCRIPT) if fields else self.send(path))

    async def submit(self, path, fields, *headers, status=200):
        body = urlencode({**fields, "csrfmiddlewaretoken": self.cookies["csrftoken"]}).encode()
        return await self.send(path, body, FORM, *headers, status=status)

    async def send(self, path, body=b"", *headers, status=200):
        reader, writer = await self._connection()
        cookies = "; ".join(map("=".join, self.cookies.items()))
        lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", "Host: 127.0.0.1", "Accept-Encoding: gzip"]
        lines += [f"Cookie: {cookies}", f"Content-Length: {len(body)}", *headers, "", ""]
        writer.write("\r\n".join(lines).encode() + body)
        async with asyncio.timeout(self.patience):
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            content = await reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
        self.idle.append((reader, writer))
        if not head.startswith(f"HTTP/1.1 {status}"):
            raise Refused(head.splitlines()[0])
        self.cookies.update(re.findall(r"set-cookie: +(\w+)=([^;]*)", head))
        self.traffic.update(bytes=len(head) + len(content))
        return content

    async def _connection(self):
        while self.idle:
            reader, writer = self.idle.pop()
            # The server closes a connection that has long been idle.
            if not reader.at_eof():
                return reader, writer
            writer.close()
        return await asyncio.open_connection("127.0.0.1", self.port)

    def leave(self):
        for _, writer in self.idle:
            writer.close()
        self.cookies, self.idle = {}, []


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

    def rest(self):
        """Stop whatever the page does by itself."""

    async def step(self):
        if not self.cookies or self.version == len(self.line):
            self.leave()
            self.url, self.line = random.choice(self.deals)
            self.version = 0
            await self.ask(self.url)
        reply = await self.ask(self.url, {"move": self.line[self.version], "version": self.version})
        if not self.version:
            self.url, self.attempt = game_url(reply), data_of(reply)["attempt"]
        self.version += 1
        self.traffic.update(moves=1)


class CoachedPlayer(Player):
    """Asks for a hint after one move in ten, and may have the lamp on. It asks as static/coach/ does."""

    # How each question ended, as (question, state).
    outcomes = Counter()

    def __init__(self, port, deals, lamp=True):
        super().__init__(port, deals)
        self.lamp, self.rests_until, self.questions, self.turn = lamp, Counter(), set(), 0

    @classmethod
    def summary(cls):
        """How the questions have ended since the last summary."""
        ends, cls.outcomes = sorted(cls.outcomes.items()), Counter()
        return ", ".join(f"{question} {state} {count}" for (question, state), count in ends)

    async def step(self):
        # A move ends the page's interest in the last position.
        self.turn += 1
        await super().step()
        for question in ["lamp"] * self.lamp + ["hint"] * (random.random() < HINTS_A_MOVE):
            task = asyncio.create_task(self._question(question, self.turn))
            self.questions.add(task)
            task.add_done_callback(self.questions.discard)

    async def _question(self, question, turn):
        url, state = f"{self.url}coach/", "busy" if self.rests_until[question] > monotonic() else ""
        fields = {"ask": question, "version": self.version, "attempt": self.attempt}
        if question == "lamp":
            await asyncio.sleep(self.rests_until[question] - monotonic())
        while turn == self.turn:
            self.traffic.update(questions=1)
            try:
                if state in ("waiting", "checking"):
                    reply = data_of(await self.send(f"{url}?{urlencode(fields)}", b"", AS_SCRIPT))
                else:
                    reply = data_of(await self.ask(url, fields))
            except (Refused, OSError, EOFError) as error:
                # The next move may overtake a question.
                reply = {"state": repr(error) if turn == self.turn else "overtaken"}
            state, wait = reply["state"], int(reply.get("wait", 0)) / 1000
            if state == "busy":
                self.rests_until[question] = monotonic() + wait
            if not wait:
                break
            await asyncio.sleep(wait)
        self.outcomes[question, state or "overtaken"] += 1

    def rest(self):
        self.turn += 1

    def leave(self):
        self.rest()
        super().leave()


def text_of(content):
    return (gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content).decode()


def data_of(content):
    """The first value of each data attribute."""
    return dict(reversed(re.findall(r'data-([\w-]+)="([^"]*)"', text_of(content))))


def some_deals():
    """Of many lengths, so that the players do not all finish together. None gets to "No moves left"."""

    def goes_on(position):
        return not position.is_won and is_stuck(position) is False

    deals = [
        (f"/{rules.key}/{number}/", wandering(rules, number, MOVES // 2 + MOVES * number // DEALS, goes_on))
        for rules in GAMES.values()
        for number in range(1, DEALS + 1)
    ]
    return [(url, line) for url, line in deals if len(line) >= FEWEST_MOVES]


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
    for player in players:
        player.rest()
    return sorted(delays), errors
