"""How long other writes wait on SQLite while a player with 20,000 wins is hidden, shown and deleted.

    python -m tests.benchmarks.leaderboard_erasing

Waiting is wall time, so run it on a quiet machine. The other writer is a process of its own.
"""

import sqlite3
import sys
import tempfile
import time
from multiprocessing import get_context

from .leaderboard import filled_database, start_django

SITE_WINS, OWN_WINS, LOG_LENGTH = 100_000, 20_000, 50
LIMIT_SECONDS = 1


def write_meanwhile(path, stop, longest):
    database = sqlite3.connect(path, timeout=60, isolation_level=None)
    while not stop.wait(0.02):
        began = time.monotonic()
        database.execute("BEGIN IMMEDIATE")
        longest.value = max(longest.value, time.monotonic() - began)
        database.execute("UPDATE games_game SET version = version + 1 WHERE id = 1")
        database.execute("COMMIT")


def busy_player():
    """Player 1 takes over others' wins, one to a deal, and each of the games gets a log."""
    from django.db import connection, transaction
    from django.db.models import Min

    from games.leaderboard.summaries import batches
    from games.models import Game, PlayedMove, Player, Win

    from .leaderboard_rows import insert

    own = Win.objects.filter(player=1)
    others = Win.objects.exclude(deal__in=own.values("deal")).values("deal").annotate(first=Min("pk"))
    with transaction.atomic():
        for batch in batches(others.values_list("first", flat=True)[: OWN_WINS - own.count()]):
            Win.objects.filter(pk__in=batch).update(player=1)
            Game.objects.filter(pk__in=batch).update(player=1)
        games = Game.objects.filter(player=1)
        games.update(last_ply=LOG_LENGTH)
        log = ((game, ply) for game in list(games.values_list("pk", flat=True)) for ply in range(LOG_LENGTH))
        insert(PlayedMove(text="2a", snapshot="x" * 70, moves=1, score=0), ["game_id", "ply"], log)
    assert own.count() == OWN_WINS
    connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return Player.objects.get(pk=1)


def main(folder):
    start_django(folder)
    from games import accounts, leaderboard
    from games.accounts import personal_data
    from games.models import Win

    path, spawn = f"{folder}/site.sqlite3", get_context("spawn")
    filled_database(path, SITE_WINS)
    player, waits = busy_player(), []
    print(f"{'Seconds':8}{'request':>9}{'in all':>9}{'CPU':>9}  longest wait (at most {LIMIT_SECONDS})")
    for name, request, finish, entries in (
        ("Hide", lambda: accounts.set_hidden(player, True), leaderboard.finish_pending, 0),
        ("Show", lambda: accounts.set_hidden(player, False), leaderboard.finish_pending, OWN_WINS),
        ("Delete", lambda: personal_data.erase(player), personal_data.finish_erasing, 0),
    ):
        stop, longest = spawn.Event(), spawn.Value("d", 0)
        writer = spawn.Process(target=write_meanwhile, args=(path, stop, longest), daemon=True)
        writer.start()
        while not longest.value:
            time.sleep(0.05)
        began, cpu = time.monotonic(), time.process_time()
        request()
        answered = time.monotonic() - began
        finish()
        took, cpu = time.monotonic() - began, time.process_time() - cpu
        stop.set()
        writer.join()
        assert Win.objects.filter(player=1, best_by_moves=True).count() == entries
        waits.append(longest.value)
        print(f"{name:8}{answered:9.2f}{took:9.1f}{cpu:9.1f}{longest.value:9.2f}", flush=True)
    return max(waits) > LIMIT_SECONDS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(temporary))
