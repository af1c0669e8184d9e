"""The server's CPU for one move, against the floor view, and late in a game against early.

    python -m tests.benchmarks.move_cost

Requests go straight to the WSGI application, on a SQLite file, so that no client or socket pads either side.
"""

import gzip
import os
import random
import re
import statistics
import sys
import tempfile
import time
from http.cookies import SimpleCookie
from io import BytesIO
from urllib.parse import urlencode

from games.engine import autoplay, deal, legal_moves, play
from games.engine.catalogue import GAMES

DEALS, MOVES, WINDOW = 12, 60, 3


class Caller:
    """One browser."""

    def __init__(self, application):
        self.application, self.cookies = application, SimpleCookie()

    def __call__(self, url, fields=None, htmx=False):
        """The reply's body as sent, and the CPU seconds that it took."""
        body, (path, _, query) = urlencode(fields or {}).encode(), url.partition("?")
        environ = {
            "REQUEST_METHOD": "GET" if fields is None else "POST",
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "SERVER_NAME": "localhost",
            "SERVER_PORT": "80",
            "REMOTE_ADDR": "127.0.0.1",
            "CONTENT_TYPE": "application/x-www-form-urlencoded",
            "CONTENT_LENGTH": str(len(body)),
            "HTTP_ACCEPT_ENCODING": "gzip",
            "HTTP_COOKIE": "; ".join(f"{name}={morsel.value}" for name, morsel in self.cookies.items()),
            "wsgi.input": BytesIO(body),
            "wsgi.url_scheme": "http",
        }
        if htmx or fields is not None:
            environ |= {"HTTP_HX_REQUEST": "true", "HTTP_X_CSRFTOKEN": self.cookies["csrftoken"].value}
        heads = []
        start = time.process_time()
        reply = self.application(environ, lambda *head: heads.extend(head))
        sent = b"".join(reply)
        reply.close()
        spent = time.process_time() - start
        assert heads[0].startswith(("200", "302")), heads[0]
        for name, value in heads[1]:
            if name == "Set-Cookie":
                self.cookies.load(value)
        return sent, spent


def game_url(sent):
    return re.search(r'data-url="([^"]+)"', gzip.decompress(sent).decode())[1]


def wandering(rules, number, length, goes_on=legal_moves):
    return wandering_from(deal(rules, number), number, length, goes_on)


def wandering_from(position, seed, length, goes_on=legal_moves):
    """Random legal moves, none of which ends the game or leaves it without a move."""
    chance, line = random.Random(seed), []
    while len(line) < length:
        moves = legal_moves(position)
        chance.shuffle(moves)
        after = ((move, autoplay(play(position, move), move)[0]) for move in moves)
        if not (step := next(((move, then) for move, then in after if goes_on(then)), None)):
            break
        line.append(str(step[0]))
        position = step[1]
    return line


def timed_game(application, rules, number, line):
    """For each move: its CPU, that of a floor request made just after it, and the size of its reply."""
    player, prober, url = Caller(application), Caller(application), f"/{rules.key}/{number}/"
    player(url)
    prober("/floor/")
    for version, text in enumerate(line):
        fields = {"move": text, "version": version, "post": f"page.{version}", "late": 1 + version % 3}
        sent, spent = player(url, fields)
        url = game_url(sent)
        yield spent, prober("/floor/", fields)[1], len(sent)


def main():
    from django.core.management import call_command

    from cardsite.wsgi import application

    for command in ("migrate", "collectstatic"):
        call_command(command, interactive=False, verbosity=0)
    print(f"{'game':19} {'move ms':>8} {'floor ms':>9} {'ratio':>6} {'largest reply':>14}")
    for rules in map(GAMES.get, sys.argv[1:] or GAMES):
        games = [timed_game(application, rules, n, wandering(rules, n, MOVES)) for n in range(1, DEALS + 1)]
        moves, floors, sizes = zip(*(row for game in games for row in list(game)[1:]), strict=True)
        move, floor = 1000 * statistics.median(moves), 1000 * statistics.median(floors)
        print(f"{rules.key:19} {move:8.2f} {floor:9.2f} {move / floor:6.2f} {max(sizes):12} B")

    rules = GAMES["freecell"]
    lines = ((number, wandering(rules, number, 500 + WINDOW)) for number in range(101, 101 + DEALS))
    games = [list(timed_game(application, rules, *line)) for line in lines]

    def cost_at(move):
        rows = [row for game in games for row in game[move - WINDOW : move + WINDOW]]
        return statistics.median(spent / floor for spent, floor, _ in rows)

    print(f"move 500 against move 10: {cost_at(500) / cost_at(10):.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CARDSITE_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="tests.benchmarks.floor_settings")
        main()
