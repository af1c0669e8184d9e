"""Every release's database must still migrate, replay and play."""

import json
import re
from importlib.metadata import version

import pytest

from games.engine.rules import Scoring
from games.engine.scoring import Standard
from tests.accounts.people import PASSWORD
from tests.hosting.audit import games_of, tables_of
from tests.hosting.release import RELEASES, load
from tests.hosting.remote import Remote
from tests.hosting.sample_site import GUEST_TOKEN, NAME
from tests.seat import Seat


def test_this_release_has_left_a_database():
    assert (RELEASES / f"{version('cardsite')}.sql").exists()


@pytest.mark.parametrize("dump", sorted(RELEASES.glob("*.sql")), ids=lambda path: path.stem)
def test_a_releases_database_is_migrated_and_replays_whole(new_site, dump):
    site, games = new_site(), json.loads(dump.with_suffix(".json").read_text())
    load(dump, site.data_dir / "cardsite.sqlite3")
    site.start()
    assert games_of(site, unfloored=dump.stem == "1.0.0") == games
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


def test_a_game_whose_stored_score_is_below_zero_opens_and_plays_on(db, monkeypatch):
    with monkeypatch.context() as first_release:
        first_release.setattr(Standard, "add", Scoring.add)
        seat = Seat("/klondike/3/", autoplay=False).play("sw " * 26)
    assert seat.game.score == -100
    for path in (seat.state["url"], "/games/", "/account/data/"):
        assert seat.client.get(path).status_code == 200
    assert not re.search(r"[-−]100\b", Seat(seat.state["url"], seat.client).html)
    assert seat.play("undo undo redo redo 6h").game.score == 15
