"""The clock, Pause, Undo and signing in, on a link that is cut."""

import secrets
import time

import pytest
from playwright.sync_api import expect

from tests.browser.link import Link
from tests.browser.table import TablePage, in_view, numbered, query
from tests.lines import WINS
from tests.server import wait_for

pytestmark = pytest.mark.slow

PASSWORD = "a long pack of cards"
NEEDS_LINK = "That needs a connection"


def begun(page, moves="2a"):
    """A table with these moves saved, and its game's key."""
    table = numbered(page)
    for text in moves.split():
        table.make(text)
    return table, page.locator(".board").get_attribute("data-url").split("/")[2]


def stored(site, key, column):
    return query(site, f"SELECT {column} FROM games_game WHERE key = ?", key)[0][0]


def shown_seconds(page):
    minutes, seconds = page.locator("[data-time]").text_content().split(":")
    return 60 * int(minutes) + int(seconds)


def timed(action):
    """The span within which it happened."""
    before = time.time()
    action()
    return before, time.time()


def spans(*stretches):
    """The least and the most milliseconds that pairs of `timed` starts and stops can add up to."""
    least = sum(stop[0] - start[1] for start, stop in stretches)
    # A post cannot say how long its own trip took.
    return 1000 * least - 1500, 1000 * sum(stop[1] - start[0] for start, stop in stretches) + 1500


def test_a_game_is_won_with_a_right_clock_over_a_link_cut_twice_and_is_on_the_leaderboard(page, site):
    table, cut = numbered(page), page.context.set_offline
    moves = iter(WINS["freecell", 617].split())

    # The first cut takes the first move, and a pause.
    cut(True)
    began = timed(lambda: table.make(next(moves), wait=False))
    page.wait_for_timeout(3000)
    table.make(next(moves), wait=False)
    paused = timed(lambda: page.keyboard.press("p"))
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    at_pause = shown_seconds(page)
    page.wait_for_timeout(4000)
    assert (page.locator("#board [data-card]").count(), shown_seconds(page)) == (0, at_pause)
    resumed = timed(table.button("Resume").click)
    assert table.seen() == in_view(table.position)
    cut(False)
    table.check()

    # In the second the player moves, leaves, and comes back later. Offline mode would end with the page.
    page.route("**/*", lambda route: route.abort())
    table.make(next(moves), wait=False)
    expect(page.get_by_role("alert")).to_contain_text("1 move not saved yet")
    left = timed(lambda: page.goto("about:blank"))
    page.wait_for_timeout(4000)
    page.unroute_all()
    returned = timed(lambda: page.goto("/freecell/617/"))
    table.check()

    while not table.position.is_won:
        won = timed(lambda: table.make(next(moves)))
    table.expect_win()
    key = page.url.split("/")[-2]
    least, most = spans((began, paused), (resumed, left), (returned, won))
    assert least <= stored(site, key, "elapsed_ms") <= most

    clock, name = page.locator("[data-time]").text_content(), name_of(site, key)
    assert shown_seconds(page) == stored(site, key, "elapsed_ms") // 1000
    page.goto("/leaderboard/freecell/617/")
    expect(page.get_by_role("row").filter(has_text=name)).to_contain_text(clock)


def name_of(site, key):
    return query(site, "SELECT name FROM games_player WHERE id = ?", stored(site, key, "player_id"))[0][0]


def test_leaving_stops_the_clock_with_no_fetch_at_all(page, site):
    """As in a browser whose fetches end with the page."""
    _, key = begun(page)
    page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
    page.goto("about:blank")
    wait_for(lambda: stored(site, key, "away"))


def test_a_pause_that_is_saved_late_keeps_its_panel_and_the_focus(page):
    table, link = begun(page)[0], Link(page)
    page.keyboard.press("p")
    expect(page.locator(".verdict")).to_be_focused()
    link.deliver_all()
    expect(page.locator(".verdict")).to_be_focused()
    for _ in range(2):
        page.keyboard.press("p")
    link.deliver_all()
    table.check()
    expect(table.remark).to_have_text("Resumed.")


def test_an_undo_of_a_card_that_autoplay_had_sent_home_takes_back_no_other_move(page):
    table, link = begun(page, "4a 46 2b 27 72 4c 4d")[0], Link(page)
    source = next(name for name, cards in table.seen().items() if cards[-1:] == ["9D"])
    table.make(f"{source}2", wait=False)
    table.card("AC").drag_to(table.pile("hc"))
    expect(page.locator("#unsaved")).to_have_text("Saving 2 moves…")
    table.button("Undo").click()
    link.deliver_all()
    table.check()
    expect(table.remark).to_have_text("That card had already gone home.")


def test_on_a_cut_link_an_undo_is_shown_at_once_or_refused(page, site):
    table, key = begun(page)
    page.reload()  # so that the page has never seen the board before 2a
    positions = []
    for text in ("2b", "2c", "2d"):
        page.context.set_offline(text == "2d")
        positions.append(table.position)
        table.make(text, wait=text != "2d")
    for position in reversed(positions):
        table.position = position
        table.button("Undo").click()
        assert table.seen() == in_view(table.position)
    for _ in range(3):
        table.button("Undo").click()
    expect(table.remark).to_contain_text(NEEDS_LINK)
    table.make("1b", wait=False)
    page.context.set_offline(False)
    table.check()
    assert (stored(site, key, "ply"), stored(site, key, "undos")) == (2, 3)


def test_an_undo_shows_no_board_from_before_another_tabs_moves(page):
    table, other = begun(page, "2a 2b")[0], numbered(page.context.new_page())
    other.page.keyboard.type("uu1a1b")
    expect(other.page.locator('.board[data-version="6"]')).to_be_attached()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator('.board[data-version="6"]')).to_be_attached()
    page.context.set_offline(True)
    table.button("Undo").click()
    expect(table.remark).to_contain_text(NEEDS_LINK)
    assert table.seen() == other.seen()


def test_the_clock_shows_the_time_of_leaving_until_the_server_has_heard_of_it(page):
    table, _ = begun(page)
    page.route("**/*", lambda route: route.abort())
    table.make("2b", wait=False)
    expect(page.get_by_role("alert")).to_be_visible()
    read_at, shown = time.time(), shown_seconds(page)
    page.goto("about:blank")
    latest = shown + 2 + time.time() - read_at
    page.wait_for_timeout(4000)
    page.unroute_all()
    Link(page)
    page.clock.set_fixed_time(time.time())
    page.goto("/freecell/617/")
    assert shown <= shown_seconds(page) < latest


def test_a_move_that_is_undone_on_its_way_never_comes_back_into_view(page):
    table, link = begun(page)[0], Link(page)
    table.drag(table.read("2b"))
    table.button("Undo").click()
    link.deliver()
    assert (table.seen(), link.held[0].request.post_data_json["ply"]) == (in_view(table.position), "2")
    link.deliver_all()
    table.check()


def send_account_form(page, path, name):
    page.goto(f"/account/{path}/")
    page.locator('[name="username"]').fill(name)
    for field in page.locator('[type="password"]').all():
        field.fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url("**/account/")


def test_unsent_moves_and_settings_outlast_signing_up_out_and_in(page, site):
    # The table's own tab will log a 404.
    other, page, name = page, page.context.new_page(), f"Ada{secrets.token_hex(3)}"
    table, key = begun(page)
    page.route("**/*", lambda route: route.abort())
    table.make("2b", wait=False)
    table.button("Settings").click()
    page.get_by_label("Wine").check()
    expect(page.locator("[data-unsaved]")).to_be_visible()
    other.add_init_script("localStorage.removeItem('unsaved-settings')")  # so that the table must send it
    send_account_form(other, "sign-up", name)
    page.unroute_all()
    expect(page.locator("[data-unsaved]")).to_be_hidden()
    page.keyboard.press("Escape")
    table.check()
    other.reload()
    expect(other.locator("html")).to_have_attribute("data-felt", "wine")

    page.route("**/*", lambda route: route.abort())
    table.make("2c", wait=False)
    other.get_by_role("button", name="Sign out").click()
    expect(other.get_by_text("You are signed out")).to_be_visible()
    page.unroute_all()
    expect(page.get_by_role("alert")).to_contain_text("sign in first. 1 move not saved yet")
    page.goto("about:blank")
    send_account_form(other, "sign-in", name)
    wait_for(lambda: stored(site, key, "ply") == 3)
    TablePage(other, f"/games/{key}/", table.position).check()


def test_a_form_left_open_is_taken_after_a_sign_up_in_another_tab(page):
    page.goto("/races/")
    send_account_form(page.context.new_page(), "sign-up", f"Bo{secrets.token_hex(3)}")
    with page.expect_response(lambda response: response.request.method == "POST") as posted:
        page.locator('main form[method="post"]').first.evaluate("(form) => form.requestSubmit()")
    assert posted.value.status == 302
