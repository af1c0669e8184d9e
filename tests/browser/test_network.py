"""A slow, lost or contested connection."""

from playwright.sync_api import expect

from games.engine import rules_for
from tests.browser.table import TablePage, arranged_table, numbered
from tests.chromium import slow_down
from tests.lines import WINS
from tests.positions import arranged


def hold_posts(page):
    """Posts wait in the returned list until they are let through."""
    held = []
    page.route(
        "**/*", lambda route: held.append(route) if route.request.method == "POST" else route.continue_()
    )
    return held


def release(page, held):
    while not held:
        page.wait_for_timeout(10)
    held.pop(0).continue_()


def test_twenty_moves_made_without_waiting_all_land_in_order(page):
    table = numbered(page)
    slow_down(page, latency=150)
    posted, line = [], WINS["freecell", 617].split()[:20]
    page.on("request", lambda request: request.post_data and posted.append(request.post_data_json["move"]))
    for text in line:
        table.make(text, wait=False)
    table.check()
    assert [text[:2] for text in posted] == line


def test_a_move_shows_before_its_reply_and_a_hidden_card_starts_to_turn(page, site):
    position = arranged(rules_for("klondike"), "QC|8S", "9H", stock="5D", fill=True)
    table, held = arranged_table(page, site, position, autoplays=False), hold_posts(page)
    table.make("12", wait=False)
    table.make("sw", wait=False)
    assert table.seen()["2"] == ["9H", "8S"]
    assert [table.pile(name).locator(".turning").count() for name in "1w"] == [1, 1]
    release(page, held)
    expect(table.card("QC")).to_be_visible()
    release(page, held)
    expect(table.card("5D")).to_be_visible()
    expect(page.locator(".turning")).to_have_count(0)


def test_a_queued_move_that_is_refused_is_put_back_and_the_rest_go_on(page):
    table, held = numbered(page), hold_posts(page)
    table.make("2a", wait=False)
    table.drag(table.read("13"))
    assert table.seen()["3"][-1] == "JD"
    table.make("2b", wait=False)
    for _ in range(3):
        release(page, held)
    table.check()
    expect(table.remark).to_contain_text("The jack of diamonds cannot go on the king of clubs")


def test_an_unsaved_move_comes_off_the_board_and_play_goes_on_when_the_connection_returns(page):
    table = numbered(page)
    table.make("2a")
    page.context.set_offline(True)
    table.drag(table.read("2b"))
    expect(page.get_by_role("alert")).to_contain_text("The connection is lost")
    table.check()
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_have_count(0)
    table.make("3b")
    table.check()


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
