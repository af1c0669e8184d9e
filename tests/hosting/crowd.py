"""Players who keep moving, each in a thread, whatever happens to the servers."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

from games.engine.catalogue import GAMES
from tests.benchmarks.move_cost import wandering
from tests.hosting.remote import seat_at
from tests.server import wait_for

PATIENCE_SECONDS = 240


class Player:
    def __init__(self, sites, number):
        self.seat, self.number = seat_at(*sites, path=f"/freecell/{number}/"), number
        self.line, self.acknowledged, self.failures = [], 0, 0

    @property
    def key(self):
        return self.seat.state["url"].split("/")[2]

    def move(self):
        """A move that is not answered is sent again as it was, which must not make it twice."""
        if self.acknowledged == len(self.line):
            self.line = wandering(GAMES["freecell"], self.number, 100 + 2 * self.acknowledged)
        wait_for(self._is_answered, PATIENCE_SECONDS)
        self.acknowledged += 1
        assert int(self.seat.state["version"]) == self.acknowledged

    def _is_answered(self):
        status = None
        with suppress(OSError, HTTPException):
            status = self.seat.post(move=self.line[self.acknowledged]).status_code
        assert status in (200, 409, 503, None), self.seat.html
        self.failures += status != 200
        return status in (200, 409)


class Crowd:
    def __init__(self, sites, size):
        self.players = [Player(sites, number) for number in range(1, size + 1)]
        self.threads, self.is_playing = ThreadPoolExecutor(size), True

    def __enter__(self):
        self.runs = [self.threads.submit(self._play, player) for player in self.players]
        return self

    def __exit__(self, *_):
        self.is_playing = False
        self.threads.shutdown()
        self._raise_any_error()

    def wait_for_moves(self):
        self._wait_for_more("acknowledged", 3)

    def wait_for_failures(self):
        self._wait_for_more("failures", 1)

    def check(self, games):
        """The site holds each acknowledged move once, and no other."""
        for player in self.players:
            game = games[player.key]
            assert [text.split()[0] for text in game["log"]] == player.line[: player.acknowledged]
            assert game["version"] == player.acknowledged

    def _wait_for_more(self, count, more):
        goals = {player: getattr(player, count) + more for player in self.players}

        def are_reached():
            self._raise_any_error()
            return all(getattr(player, count) >= goal for player, goal in goals.items())

        wait_for(are_reached, PATIENCE_SECONDS)

    def _play(self, player):
        while self.is_playing:
            player.move()
            time.sleep(0.05)

    def _raise_any_error(self):
        for run in self.runs:
            if run.done():
                run.result()
