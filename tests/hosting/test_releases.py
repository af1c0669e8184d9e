"""Every release's database must still migrate, replay and play."""

import json
import sqlite3
from contextlib import closing
from importlib.metadata import version

import pytest

from tests.accounts.people import PASSWORD
from tests.hosting.audit import games_of, tables_of
from tests.hosting.release import RELEASES, load
from tests.hosting.remote import Remote
from tests.hosting.sample_site import GUEST_TOKEN, NAME
from tests.seat import Seat


def test_this_release_has_left_a_database():
    assert (RELEASES / f"{version('cardsite')}.sql").exists()


@pytest.mark.parametrize("dump", sorted(RELEASES.glob("*.sql")), ids=lambda path: path.stem)
@pytest.mark.slow
def test_a_releases_database_is_migrated_and_replays_whole(new_site, dump):
    site, games = new_site(), json.loads(dump.with_suffix(".json").read_text())
    load(dump, site.data_dir / "cardsite.sqlite3")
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
    for win in tables_of(site)["games_win"]:
        assert guest.get(f"/replays/{json.loads(win)['id']}/").status_code == 200


@pytest.mark.slow
def test_scores_below_zero_are_forgiven_and_the_pool_and_the_proofs_are_found_again(new_site):
    site = new_site()
    load(RELEASES / "1.1.0.sql", site.data_dir / "cardsite.sqlite3")
    with closing(sqlite3.connect(site.data_dir / "cardsite.sqlite3")) as database, database:
        database.execute("UPDATE games_game SET score = -85 WHERE variant = 'klondike' AND scoring_key = ''")
        (searches,) = database.execute("SELECT count(*) FROM games_dealanalysis").fetchone()
    site.start()
    script = """
from games.coach.lines import key_of
from games.models import Analysis, DealAnalysis, Game
rows = [*DealAnalysis.objects.all(), *Analysis.objects.all()]
scores = Game.objects.filter(variant="klondike", scoring_key="").values_list("score", flat=True)
print(DealAnalysis.objects.count(), {row.key == key_of(row.position) for row in rows}, set(scores))
"""
    assert (searches > 0, site.shell(script).strip()) == (True, f"{searches} {{True}} {{0}}")
