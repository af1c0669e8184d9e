"""The ways to reach PostgreSQL: with options, by a socket, and through a pooler."""

from urllib.parse import quote

import pytest

from tests.hosting.audit import games_of
from tests.hosting.crowd import Crowd
from tests.hosting.remote import hint, seat_at, together
from tests.hosting.services import PgBouncer

pytestmark = pytest.mark.servers

# Alone, and in a transaction.
ASK = """
from django.db import connection, transaction
def ask():
    with connection.cursor() as cursor:
        settings = "current_setting('lock_timeout'), current_setting('work_mem')"
        cursor.execute(f"SELECT {settings}, inet_server_addr()")
        print(*cursor.fetchone())
ask()
transaction.atomic(ask)()
"""


@pytest.mark.parametrize(
    ("options", "expected"), [("-c work_mem=9MB", "5s 9MB"), ("-c lock_timeout=2s", "2s 4MB")]
)
def test_options_keep_the_lock_timeout_unless_they_set_their_own(new_site, postgres, options, expected):
    site = new_site(DATABASE_URL=f"{postgres.new_database()}?options={quote(options)}")
    assert site.shell(ASK).splitlines() == [f"{expected} 127.0.0.1"] * 2


@pytest.mark.parametrize("form", ["@{folder}:{port}/postgres", "@/postgres?host={folder}&port={port}"])
def test_a_sockets_folder_is_decoded(new_site, postgres, form):
    place = form.format(folder=quote(str(postgres.folder), safe=""), port=postgres.port)
    site = new_site(DATABASE_URL=f"postgres://cardsite:{postgres.password}{place}")
    assert site.shell(ASK).splitlines() == ["5s 4MB None"] * 2


def test_a_site_runs_through_a_pooler_that_shares_sessions_between_transactions(new_site, postgres, tmp_path):
    direct = postgres.new_database()
    with PgBouncer(postgres) as pooler:
        shared = {
            "DATABASE_URL": pooler.url_for(direct),
            "CARDSITE_SECRET_KEY": "shared by both nodes, and long enough",
        }
        first, second = nodes = together(new_site(worker=True, **shared), new_site(**shared))
        with Crowd(nodes, 3) as crowd:
            crowd.wait_for_moves()
            assert "Games: 3." in first.run("backup", tmp_path / "backup")
        crowd.check(games_of(second))
        # With no Redis, the second node's queue has no worker.
        seat = seat_at(second)
        assert hint(seat)

        seat.play("2a")
        with postgres.locked(direct, "games_playedmove"):
            assert seat.post(move="2b").status_code == 503
            assert "database is busy" in seat.html
        assert seat.play("2b").state["version"] == "2"

        restored = new_site(DATABASE_URL=pooler.url_for(postgres.new_database()))
        assert "Games: 3." in restored.run("restore", tmp_path / "backup")
        assert postgres.sql(direct, "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'") == "0"
