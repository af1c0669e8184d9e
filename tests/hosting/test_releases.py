"""Every release's database must still migrate, replay and play."""

import json
import sqlite3
from contextlib import closing
from importlib.metadata import version

import pytest

from tests.accounts.people import PASSWORD
from tests.hosting.audit import games_of, tables_of
from tests.hosting.release import RELEASES
from tests.hosting.remote import Remote
from tests.hosting.sample_site import GUEST_TOKEN, NAME
from tests.seat import Seat


def test_this_release_has_left_a_database():
    assert (RELEASES / f"{version('cardsite')}.sql").exists()


@pytest.mark.parametrize("dump", sorted(RELEASES.glob("*.sql")), ids=lambda path: path.stem)
def test_a_releases_database_is_migrated_and_replays_whole(new_site, dump):
    site, games = new_site(), json.loads(dump.with_suffix(".json").read_text())
    with closing(sqlite3.connect(site.data_dir / "cardsite.sqlite3")) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    site.start()
    assert games_of(site) == games
    # Every column of every model is there.
    assert tables_of(site)["games_win"]

    token = "t" * 32
    cookies = {"Cookie": f"guest={GUEST_TOKEN}; csrftoken={token}", "X-CSRFToken": token}
    guest, member = Remote(site.url, headers=cookies), Remote(site.url)
    assert Seat("/freecell/617/?cells=3", guest).play("resume redo").piles["c"] != []
    member.get("/account/sign-in/")
    member.post("/account/sign-in/", {"username": NAME, "password": PASSWORD})
    pages = {key: [client.get(f"/games/{key}/").status_code for client in (guest, member)] for key in games}
    assert all(sorted(statuses) == [200, 404] for statuses in pages.values()), pages
    assert "Zoë" in guest.get("/leaderboard/").text
    assert guest.get("/replays/1/").status_code == 200
