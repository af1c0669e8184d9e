"""A slow, lost or contested connection."""

import time

import pytest
from playwright.sync_api import expect

from games.engine import rules_for
from tests.browser.link import Link
from tests.browser.table import TablePage, arranged_table, in_view, numbered, query
from tests.chromium import PHONE, slow_down
from tests.lines import WINS
from tests.positions import arranged
from tests.server import wait_for

pytestmark = pytest.mark.slow


def test_twenty_moves_made_without_waiting_all_land_in_order(page):
    table = numbered(page)
    slow_down(page, latency=150)
    for text in WINS["freecell", 617].split()[:20]:
        table.make(text, wait=False)
    table.check()
    assert page.locator(".board").get_attribute("data-version") == "20"


def test_a_move_shows_before_its_reply_and_a_hidden_card_starts_to_turn(page, site):
    position = arranged(rules_for("klondike"), "QC|8S", "9H", stock="5D", fill=True)
    table, link = arranged_table(page, site, position, autoplays=False), Link(page)
    table.make("12", wait=False)
    table.make("sw", wait=False)
    assert table.seen()["2"] == ["9H", "8S"]
    assert [table.pile(name).locator(".turning").count() for name in "1w"] == [1, 1]
    link.deliver()
    expect(table.card("QC")).to_be_visible()
    link.deliver()
    expect(table.card("5D")).to_be_visible()
    expect(page.locator(".turning")).to_have_count(0)


def test_a_queued_move_that_is_refused_is_put_back_and_the_rest_go_on(page):
    table, link = numbered(page), Link(page)
    table.make("2a", wait=False)
    table.drag(table.read("13"))
    assert table.seen()["3"][-1] == "JD"
    table.make("2b", wait=False)
    for _ in range(3):
        link.deliver()
    table.check()
    expect(table.remark).to_contain_text("The jack of diamonds cannot go on the king of clubs")


def test_moves_made_offline_are_kept_and_sent_when_the_connection_returns(page):
    table = numbered(page)
    table.make("2a")
    page.context.set_offline(True)
    for text in ("2b", "2c"):
        table.make(text, wait=False)
    expect(page.get_by_role("alert")).to_contain_text("The connection is lost. 2 moves not saved yet")
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_have_count(0)
    table.check()
    page.reload()
    table.check()


def test_three_drags_on_a_slow_link_outlast_a_reload(page):
    table, link = numbered(page), Link(page)
    for text in ("2a", "2b", "2c"):
        table.make(text, wait=False)
    expect(page.locator("#unsaved")).to_have_text("Saving 3 moves…")
    expect(page.locator("#unsaved")).to_be_visible()
    link.reload()
    assert table.seen() == in_view(table.position)
    link.deliver_all()
    expect(page.locator("[data-moves]")).to_have_text("3")


def test_another_page_sends_the_moves_that_a_link_left_behind(page, site):
    table = numbered(page)
    table.make("2a")
    key, link = page.locator(".board").get_attribute("data-url").split("/")[2], Link(page)
    for text in ("2b", "2c"):
        table.make(text, wait=False)
    link.lose()
    page.unroute_all()
    page.goto("/leaderboard/")
    wait_for(lambda: query(site, "SELECT moves FROM games_game WHERE key = ?", key) == [(3,)])


def test_moves_typed_ahead_of_their_replies_are_all_made(page):
    table, link = numbered(page, cells=2), Link(page)
    page.keyboard.type("4a46")
    link.deliver_all()
    for text in ("4a", "46"):
        table.make(text, lambda _move: None)
    table.check()
    expect(page.get_by_label("Type a move")).to_have_value("")


def test_each_of_three_taps_shows_before_any_reply(new_page):
    page = new_page(viewport=PHONE, has_touch=True)
    table, link = numbered(page), Link(page)
    for column in "157":
        table.pile(column).locator(".card").last.tap()
    seen = table.seen()
    assert [seen[column] == in_view(table.position)[column] for column in "157"] == [False] * 3
    link.deliver_all()
    assert page.locator(".board").get_attribute("data-version") == "3"


def test_two_quick_taps_play_one_card(new_page):
    page = new_page(viewport=PHONE, has_touch=True)
    table = numbered(page)
    point = table.points(table.read("2a"))[0]
    # The page reads each event's own time, so a busy machine cannot stretch the gap.
    session, now = page.context.new_cdp_session(page), time.time()
    for at in (now, now + 0.24):
        for kind, points in (("touchStart", [{"x": point[0], "y": point[1] - 20}]), ("touchEnd", [])):
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})
        table.settle()
    assert page.locator(".board").get_attribute("data-version") == "1"


def test_an_undo_of_a_move_that_is_then_refused_takes_back_no_other(page):
    table, link = numbered(page), Link(page)
    table.make("2a", wait=False)
    table.drag(table.read("13"))
    table.button("Undo").click()
    link.deliver_all()
    table.check()


def test_a_setting_changed_offline_is_saved_later_and_an_older_tab_does_not_undo_it(page):
    table, older = numbered(page), numbered(page.context.new_page())
    for each in (older, table):
        each.button("Settings").click()
    page.context.set_offline(True)
    page.get_by_label("Wine").check()
    expect(page.locator("[data-unsaved]")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("[data-unsaved]")).to_be_hidden()
    with older.page.expect_response("**/settings/"):
        older.page.get_by_label("Autoplay").uncheck()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-felt", "wine")
    expect(page.get_by_label("Autoplay")).not_to_be_checked()


def test_a_move_whose_reply_was_lost_is_found_again_and_made_once(page):
    table = numbered(page)

    def lose_reply(route):
        route.fetch()
        route.abort()

    page.route("**/freecell/617/*", lose_reply, times=1)
    table.make("2a")
    expect(page.locator("[data-moves]")).to_have_text("1")
    table.check()


def test_a_stale_tab_is_shown_the_true_board(page):
    one, two = numbered(page), numbered(page.context.new_page())
    one.make("2a")
    two.drag(two.read("3a"))
    expect(two.remark).to_contain_text("another tab")
    TablePage(two.page, None, one.position).check()


def test_an_undo_in_mid_flight_leaves_no_card_astray_and_the_table_comes_to_rest(new_page):
    page = new_page(reduced_motion="no-preference")
    table = numbered(page)
    places = (
        "[...document.querySelectorAll('.card')].map((card) => JSON.stringify(card.getBoundingClientRect()))"
    )
    page.wait_for_function("() => document.getAnimations().length === 0")
    dealt = page.evaluate(places)
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.glided = new Set();
        Element.prototype.animate = function (...rest) {
            glided.add(this.dataset.card);
            return animate.apply(this, rest);
        };
    }""")
    page.keyboard.type("2a2buu")
    expect(table.button("Redo")).to_be_enabled()
    table.settle()
    page.wait_for_function("() => document.getAnimations().length === 0")
    assert page.evaluate(places) == dealt
    assert page.evaluate("glided.has('KS')")


def test_on_a_slow_device_cards_set_off_ahead_of_the_redraw_and_still_land(new_page):
    page = new_page(reduced_motion="no-preference")
    table = numbered(page)
    slow_down(page, cpu=8)
    for text in WINS["freecell", 617].split()[:6]:
        table.make(text, lambda _move, text=text: page.keyboard.type(text))
    table.check()
    page.wait_for_function("() => document.getAnimations().length === 0")
    assert (
        page.locator(".card").evaluate_all("cards => cards.filter((card) => card.style.length).length") == 0
    )
