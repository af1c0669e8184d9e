"""`cardsite backup` and `cardsite restore`, on each database and between them."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.hosting.audit import games_of, tables_of
from tests.hosting.crowd import Crowd
from tests.hosting.manual import example
from tests.hosting.release import RELEASES, load
from tests.hosting.remote import seat_at
from tests.hosting.sample_site import fill

# Nothing writes to these as the site is set up.
UNUSED_TABLES = {"axes_accesslog", "axes_accessfailurelog", "axes_accessattemptexpiration"}
UNFINISHED_WORK = """
from games.models import Erasure, Errand, Mail, Player, Rebuild
for model in (Erasure, Rebuild):
    model.objects.create(player=Player.objects.first())
Errand.objects.create(name="mail", arguments=["Zoë", 1], due_at="2999-01-01T00:00Z")
Mail.objects.create(allowance="a" * 64, number=1, address="b" * 64)
"""


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.servers)])
def empty_site(request, new_site):
    """Makes sites on one kind of database."""
    if request.param == "sqlite":
        return new_site
    postgres = request.getfixturevalue("postgres")
    return lambda: new_site(DATABASE_URL=postgres.new_database())


@pytest.mark.slow
def test_a_backup_made_during_play_is_whole_and_restores(empty_site, tmp_path):
    site, file = empty_site().start(), tmp_path / "monday.sqlite3"
    with Crowd([site], 4) as crowd:
        crowd.wait_for_moves()
        acknowledged = {player.key: player.acknowledged for player in crowd.players}
        assert "Games: 4." in site.run("backup", file)
        crowd.wait_for_moves()
    assert list(tmp_path.iterdir()) == [file]
    assert file.stat().st_mode & 0o077 == 0

    restored, contents = empty_site(), file.read_bytes()
    restored.run("restore", file)
    games = games_of(restored)
    for player in crowd.players:
        log = [text.split()[0] for text in games[player.key]["log"]]
        assert len(log) >= acknowledged[player.key]
        assert log == player.line[: len(log)]
    assert f"{file} exists" in site.refusal("backup", file)
    assert "this site has players" in site.refusal("restore", file)
    assert file.read_bytes() == contents


def test_a_site_that_is_not_there_is_not_backed_up(empty_site, tmp_path):
    assert "no site here" in empty_site().refusal("backup", tmp_path / "file")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (None, "there is no file"),
        (b"a shopping list" * 50, "file is not a database"),
        ("CREATE TABLE other (a)", "is not a backup of Cardsite"),
        (
            "CREATE TABLE games_game (a); CREATE TABLE django_migrations (id, app, name, applied);"
            "INSERT INTO django_migrations VALUES (1, 'games', '9999_later', NULL)",
            "comes from a later release",
        ),
    ],
    ids=["missing", "text", "another database", "later release"],
)
def test_what_is_no_backup_is_not_restored(db, tmp_path, contents, cause):
    file = tmp_path / "file"
    if isinstance(contents, bytes):
        file.write_bytes(contents)
    elif contents:
        with closing(sqlite3.connect(file)) as database:
            database.executescript(contents)
    with pytest.raises(CommandError, match=cause):
        call_command("restore", file)


@pytest.mark.parametrize("kept", [0, 50, 4096, 100_000, -4096, -1])
def test_a_backup_that_is_cut_short_is_named_as_such(db, tmp_path, kept):
    file = tmp_path / "monday.sqlite3"
    load(RELEASES / "1.0.0.sql", file)
    file.write_bytes(file.read_bytes()[:kept])
    with pytest.raises(CommandError, match=re.escape(f"{file} is cut short")):
        call_command("restore", file)


@pytest.mark.servers
def test_a_backup_from_the_first_release_restores(empty_site, tmp_path):
    load(RELEASES / "1.0.0.sql", tmp_path / "old")
    (site := empty_site()).run("restore", tmp_path / "old")
    assert games_of(site) == json.loads((RELEASES / "1.0.0.json").read_text())
    assert tables_of(site)["games_standing"]


@pytest.mark.servers
def test_every_table_moves_to_postgresql_as_the_manual_says_and_back(new_site, postgres, tmp_path):
    old, url = fill(new_site()).start(), postgres.new_database()
    seat = seat_at(old).play("2a 2b")
    old.kill()
    old.shell(UNFINISHED_WORK)
    tables = tables_of(old)
    assert {name for name, rows in tables.items() if not rows} <= UNUSED_TABLES

    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    script = example("NEW_DATABASE") + 'echo "$CARDSITE_SECRET_KEY"'
    environment = old.environment | {"NEW_DATABASE": url, "PATH": path}
    printed = subprocess.check_output(["sh", "-e", "-c", script], env=environment, cwd=tmp_path, text=True)
    new = new_site(DATABASE_URL=url, CARDSITE_SECRET_KEY=printed.split()[-1])
    assert tables_of(new) == tables
    assert games_of(new) == games_of(old)

    home = new_site()
    new.run("backup", tmp_path / "back")
    home.run("manage", "restore", tmp_path / "back")
    assert tables_of(home) == tables

    # An old game goes on, and new rows take new ids.
    seat.client.turn_to(new.start().url)
    assert seat.play("2c").state["version"] == "3"
    assert seat_at(new, path="/freecell/9/").play("1a").state["version"] == "1"
