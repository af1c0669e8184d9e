"""Many nodes and a separate worker, on real PostgreSQL and Redis, and the loss of each."""

import pytest
from playwright.sync_api import expect

from games.views.common.limits import DOWNLOADS
from tests.browser.table import numbered
from tests.chromium import DESKTOP, launched
from tests.hosting.audit import games_of
from tests.hosting.crowd import Crowd
from tests.hosting.remote import Remote, health, hint, seat_at, together
from tests.server import wait_for

pytestmark = pytest.mark.servers


def test_nodes_that_start_together_migrate_once(new_site, cluster, postgres):
    together(*(new_site(**cluster) for _ in range(3)))
    counts = "SELECT DISTINCT count(*) FROM django_migrations GROUP BY app, name"
    assert postgres.sql(cluster["DATABASE_URL"], counts) == "1"


def test_a_game_is_won_across_two_nodes_with_hints_from_a_separate_worker(new_site, cluster):
    nodes = together(new_site(**cluster), new_site(**cluster))
    assert health(nodes[0]) == (200, {"database": "ok", "worker": "missing"})
    new_site(**cluster).spawn("worker")
    wait_for(lambda: health(nodes[1]) == (200, {"database": "ok", "worker": "ok"}), 300)
    seat = seat_at(*nodes)
    for _ in range(300):
        if seat.state["status"] == "playing":
            seat.play(hint(seat))
    assert [game["status"] for game in games_of(nodes[0]).values()] == ["won"]


def test_no_acknowledged_move_is_lost_or_doubled_whatever_is_killed(new_site, cluster, postgres, redis):
    first, second = nodes = together(new_site(**cluster), new_site(**cluster))
    worker = new_site(**cluster).spawn("worker")
    assert hint(seat_at(*nodes, path="/freecell/100/"))
    with Crowd(nodes, 6) as crowd:
        crowd.wait_for_moves()
        first.kill()
        crowd.wait_for_failures()
        first.start()
        worker.kill()
        crowd.wait_for_moves()
        worker.spawn("worker")
        assert hint(seat_at(*nodes, path="/freecell/101/"))

        redis.stop()
        crowd.wait_for_moves()
        assert hint(seat_at(*nodes, path="/freecell/102/"))
        redis.start()

        postgres.stop()
        crowd.wait_for_failures()
        assert health(second) == (503, {"database": "lost"})
        postgres.start()
        crowd.wait_for_moves()
    crowd.check(games_of(second))
    wait_for(lambda: all(health(node) == (200, {"database": "ok", "worker": "ok"}) for node in nodes))
    assert hint(seat_at(*nodes, path="/freecell/103/"))
    logs = "".join(site.log.read_text() for site in (*nodes, worker))
    assert "Database fault" in logs
    assert not any(word in logs for word in (postgres.password, *redis.password.split("/")))


def test_the_page_keeps_a_move_that_was_not_saved_and_sends_it_again(new_site, cluster, postgres):
    site = new_site(**cluster).start()
    with launched() as browser:
        page = browser.new_page(base_url=site.url, viewport=DESKTOP, reduced_motion="reduce")
        page.set_default_timeout(120_000)
        table = numbered(page)
        table.make("2a")
        postgres.stop()
        table.make("2b", wait=False)
        alert = page.locator("#connection")
        expect(alert).to_contain_text("cannot reach its database", timeout=120_000)
        expect(alert).to_contain_text("1 move not saved yet")
        postgres.start()
        expect(alert).to_be_hidden(timeout=120_000)
        table.check()
    assert [game["log"] for game in games_of(site).values()] == [["2a", "2b"]]


def test_nodes_share_their_limits_and_count_alone_without_redis(new_site, cluster, redis):
    browser = Remote(*(node.url for node in together(new_site(**cluster), new_site(**cluster))))
    browser.get("/freecell/617/")

    def allowed():
        return next(count for count in range(999) if browser.get("/account/data/").status_code == 429)

    # Each node alone would allow as many, so two apart allow twice as many.
    assert DOWNLOADS.per_player <= allowed() < 2 * DOWNLOADS.per_player
    redis.stop()
    assert allowed() >= 2 * DOWNLOADS.per_player


def test_a_wrong_password_for_the_database_is_one_line(new_site, postgres):
    site = new_site(DATABASE_URL=postgres.new_database().replace(postgres.password, "hunter2"))
    words = site.refusal("serve", "--port", str(site.port))
    assert "password authentication failed" in words
    assert "hunter2" not in words
