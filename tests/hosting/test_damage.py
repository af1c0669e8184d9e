"""A real site whose files are emptied, damaged or deleted, or whose disk is full."""

import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tests.hosting.audit import games_of
from tests.hosting.remote import health, hint, seat_at, undo_or_redo
from tests.server import wait_for

pytestmark = pytest.mark.servers


def database_of(site):
    return site.data_dir / "cardsite.sqlite3"


def spoil_the_moves(site):
    """Overwrite their table's first page, and make the server read the file afresh."""
    with closing(sqlite3.connect(database_of(site))) as database, database:
        [(page, size)] = database.execute(
            "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'games_playedmove'"
        )
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    with database_of(site).open("rb+") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def test_a_site_whose_key_file_was_emptied_keeps_its_games(new_site):
    site = new_site().start()
    seat = seat_at(site).play("2a")
    site.kill()
    (site.data_dir / "secret-key").write_text("")
    site.start()
    assert seat.play("2b").state["version"] == "2"
    assert "secret-key was empty" in site.log.read_text()


def test_an_emptied_database_is_pointed_out(new_site):
    site = new_site()
    (site.data_dir / "cardsite.sqlite3").touch()
    assert "is empty, so the site has no games" in site.start().log.read_text()


def test_a_damaged_database_says_so_everywhere_and_a_backup_mends_it(new_site, tmp_path):
    site = new_site().start()
    seat = seat_at(site).play("2a")
    site.run("backup", tmp_path / "backup")
    spoil_the_moves(site)
    assert health(site) == (503, {"database": "damaged"})
    assert seat.post(move="2b").status_code == 503
    assert "Not saved. The site's database is damaged" in seat.html.replace("&#x27;", "'")
    assert "as they were last saved" not in seat.html
    assert "damaged" in site.refusal("backup", tmp_path / "another")

    site.kill()
    for command in (["serve", "--port", str(site.port)], ["worker"]):
        assert "cardsite restore BACKUP" in site.refusal(*command)
    for file in site.data_dir.glob("cardsite.sqlite3*"):
        shutil.move(file, tmp_path)
    site.run("restore", tmp_path / "backup")
    site.start()
    assert seat.play("2b").state["version"] == "2"


def test_no_move_is_acknowledged_while_the_database_is_gone(new_site, tmp_path):
    site = new_site().start()
    seat, database = seat_at(site).play("2a"), database_of(site)

    def expect_missing():
        # Each of the server's threads has a connection of its own.
        for _ in range(4):
            assert seat.post(move="2c").status_code == 503
            assert "database is missing" in seat.html
            assert health(site) == (503, {"database": "lost"})

    database.rename(moved := database.with_name("moved"))
    expect_missing()
    assert not database.exists()
    moved.rename(database)
    assert seat.play("2b").state["version"] == "2"
    site.run("backup", tmp_path / "backup")

    for file in site.data_dir.glob("cardsite.sqlite3*"):
        file.unlink()
    expect_missing()
    shutil.copy(tmp_path / "backup", database)
    expect_missing()


def test_a_queue_file_that_is_damaged_or_deleted_only_delays_a_hint(new_site):
    site = new_site(worker=True)
    (queue := site.data_dir / "queue.sqlite3").write_text("no database " * 50)
    assert hint(seat_at(site.start(), path="/freecell/1/"))
    for file in site.data_dir.glob("queue.sqlite3*"):
        file.unlink()
    assert hint(seat_at(site, path="/freecell/2/"))
    wait_for(queue.exists)


@pytest.fixture
def site_on_a_small_disk(new_site):
    """Its data directory is a file system of 40 MB, in a namespace of its own. `disk` is the way in."""
    site = new_site(worker=True)
    (folder := site.data_dir / "disk").mkdir()
    script = 'mount -t tmpfs -o size=40m tmpfs "$0" && echo mounted && exec cat'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder]
    if not shutil.which("unshare"):
        pytest.skip("Only Linux has namespaces.")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("This user may not make a mount namespace.")
        enter = f"nsenter --target {holder.pid} --user --mount --preserve-credentials"
        site.command = [*enter.split(), *site.command]
        site.environment["CARDSITE_DATA_DIR"] = str(folder)
        site.disk = Path(f"/proc/{holder.pid}/root{folder}")
        yield site


def fill_up(disk):
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as file:
        while True:
            file.write(bytes(2**16))
    assert shutil.disk_usage(disk).free == 0


@pytest.mark.parametrize("metrics", ["0", "1"])
def test_a_site_restarts_on_a_full_disk_and_loses_nothing(site_on_a_small_disk, metrics):
    site = site_on_a_small_disk
    site.environment["CARDSITE_METRICS"] = metrics
    seat = seat_at(site.start()).play("2a")
    fill_up(site.disk)
    # The log has room for some more.
    assert any(undo_or_redo(seat).status_code == 503 for _ in range(2000))
    assert "disk is full" in seat.html
    version = seat.state["version"]

    # Only the first restart has static files to give up.
    for ending in (signal.SIGKILL, signal.SIGTERM):
        site.process.send_signal(ending)
        site.process.wait(60)
        site.kill()
        fill_up(site.disk)
        site.start()
        assert seat.read(seat.client.get(seat.state["url"])).status_code == 200
        assert seat.state["version"] == version
        assert seat.client.get("/static/play/sender.js").status_code == 200
    assert "is full, or nearly" in site.log.read_text()

    (site.disk / "filler").unlink()
    seat.play(hint(seat))
    assert [game["version"] for game in games_of(site).values()] == [int(version) + 1]
