"""The server's CPU for a race's poll and moves, and for a step through a long game.

    python -m tests.benchmarks.request_cost

As in move_cost, requests go straight to the WSGI application.
"""

import os
import tempfile
from datetime import timedelta
from statistics import median

from games.engine.catalogue import GAMES
from tests.benchmarks.move_cost import Caller, game_url, wandering, wandering_from

RACERS, MOVES = 30, 20
SHORT_GAME, LONG_GAME = 100, 9_900


def race_of(callers):
    from games.models import Deal, Room

    for caller in callers:
        caller("/races/")
    callers[0]("/races/", {"game": "freecell"})
    url = Room.objects.get().get_absolute_url()
    for caller in callers[1:]:
        caller(url, {"do": "join"})
    callers[0](url, {"do": "start", "number": 1})
    begun = Room.objects.get().starts_at - timedelta(seconds=10)
    Room.objects.update(starts_at=begun)
    Deal.objects.update(opens_at=begun)
    room = Room.objects.get()
    return url, room.deal.opening(room.rules)


def moves_at(caller, url, line):
    for version, text in enumerate(line):
        sent, spent = caller(url, {"move": text, "version": version})
        url = game_url(sent)
        yield spent


def race(application):
    racers, others = ([Caller(application) for _ in range(RACERS)] for _ in range(2))
    url, opening = race_of(racers)
    prober, tables, rows = Caller(application), [], []
    prober("/floor/")
    for number, (racer, other) in enumerate(zip(racers, others, strict=True), 1):
        other(f"/freecell/{number}/")
        in_race = moves_at(racer, url + "table/", wandering_from(opening, number, MOVES))
        alone = moves_at(other, f"/freecell/{number}/", wandering(GAMES["freecell"], number, MOVES))
        tables.append((racer, zip(in_race, alone, strict=False)))
    for _ in range(MOVES):
        for racer, moves in tables:
            if pair := next(moves, None):
                rows.append((*pair, racer(url + "standing/")[1], prober("/floor/", {"move": "3a"})[1]))
    racing, alone, poll, floor = (1000 * median(column) for column in zip(*rows[RACERS:], strict=True))
    print(f"A move in a race of {RACERS}: {racing:.2f} ms; alone {alone:.2f}; {racing / alone:.2f} times")
    print(f"A poll: {poll:.2f} ms; the floor {floor:.2f}; {poll / floor:.2f} times")


def step_cost(application, length):
    caller = Caller(application)
    caller("/freecell/617/")
    url = game_url(caller("/freecell/617/", {"move": "3a", "version": 0})[0])
    for version in range(1, length):
        caller(url, {"move": "ab" if version % 2 else "ba", "version": version})
    caller(url, {"do": "give-up", "version": length})
    steps = range(length - 50, length)
    return 1000 * median(caller(f"{url}review/?at={at}", htmx=True)[1] for at in steps)


def main():
    from django.core.management import call_command

    from cardsite.wsgi import application

    for command in ("migrate", "collectstatic"):
        call_command(command, interactive=False, verbosity=0)
    race(application)
    short, long = (step_cost(application, length) for length in (SHORT_GAME, LONG_GAME))
    print(f"A step at {LONG_GAME:,}: {long:.1f} ms; at {SHORT_GAME} {short:.1f}; {long / short:.2f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CARDSITE_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="tests.benchmarks.floor_settings")
        main()
