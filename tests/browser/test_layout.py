"""The table on screens of every shape."""

import pytest
from playwright.sync_api import expect

from games.engine import legal_moves
from games.engine.catalogue import GAMES
from games.play.seating import needs_of
from tests.browser.table import arranged_table, numbered
from tests.browser.typist import type_moves
from tests.chromium import DESKTOP, PHONE
from tests.positions import EVERY_RULES, arranged, rules_id

pytestmark = pytest.mark.slow

SIZES = [(360, 640), (640, 360), (390, 844), (844, 390), (768, 1024), (1024, 768), (1440, 900)]
FAULTS = """() => {
    const box = (element) => element.getBoundingClientRect();
    const boxes = (css) => [...document.querySelectorAll(css)].filter((it) => it.checkVisibility()).map(box);
    const [table] = boxes(".surface"), spots = boxes(".spot"), page = document.documentElement;
    const within = (it, right, bottom) => it.left >= 0 && it.right <= right + 1 && it.bottom <= bottom + 1;
    const apart = (a, b) => a.right <= b.left + 1 || a.bottom <= b.top + 1;
    const same = (a, b) => a.x === b.x && a.y === b.y;
    const piles = boxes(".pile"), alone = boxes(".pile:not(.overlapping .pattern > *)");
    // The inner cards of a run follow from its ends.
    const indexed = boxes(".columns [data-card]:not([data-within])");
    const band = parseFloat(getComputedStyle(document.querySelector(".layout")).getPropertyValue("--band"));
    const controls = boxes(".controls :is(button, a)");
    const holds = {
        "no scrolling": page.scrollWidth <= innerWidth && page.scrollHeight <= innerHeight,
        "cards on the table": boxes(".card svg, .spot").every((it) => within(it, table.right, table.bottom)),
        "piles apart": piles.every((a) => alone.every((b) => same(a, b) || apart(a, b) || apart(b, a))),
        "controls on screen": controls.every((it) => within(it, innerWidth, innerHeight)),
        "controls of 44 px": controls.every((it) => Math.min(it.width, it.height) >= 44),
        "indices in view": indexed.every((it) => it.height >= 0.97 * band * it.width),
        // Thirteen cards in a row, which cannot wrap, are as wide as a small phone allows.
        "cards of 30 px": spots.every((it) => it.width >= Math.min(30, table.width / 14)),
    };
    return Object.keys(holds).filter((demand) => !holds[demand]);
}"""
RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
LONGEST = {
    "freecell": f"2C 3C 4C 5C 6C 7C {RUN}",
    "klondike": f"2C 3C 4C 5C 6C 7C|{RUN}",
    "spider": "2S 9S 4S JS 6S|KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S 9S 8S 7S 6S 5S 4S QS JS TS 9S 3S 7S 5S",
    "forty-thieves": "2C 3C 4C KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS",
    "yukon": f"2C 3C 4C 5C 6C 7C|{RUN} 9D 2D JC 5D KH 8C 3D",
    "bakers-dozen": "KD 2C 9D KS QS JS TS 9S 8S 7S",
}
# One of each way of laying out a table, under any options.
TABLES = {needs_of(rules): rules for rules in reversed(EVERY_RULES)}.values()


def faults_at_each_size(page, sizes=SIZES):
    faults = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        faults[width, height] = page.evaluate(FAULTS)
    return {size: found for size, found in faults.items() if found}


def opened(page, rules):
    key, _, query = rules_id(rules).partition("?")
    page.goto(f"/{key}/617/?{query}")


def test_every_pile_and_control_of_every_table_fits_every_screen(page):
    faults = {}
    for rules in TABLES:
        opened(page, rules)
        faults[rules_id(rules)] = faults_at_each_size(page)
        page.evaluate("Object.assign(document.documentElement.dataset, {leftHanded: 'on', reach: 'top'})")
        faults[rules_id(rules), "left-handed"] = faults_at_each_size(page, SIZES[:3])
    assert {key: found for key, found in faults.items() if found} == {}


def test_the_longest_columns_stay_readable(page, site):
    for key, column in LONGEST.items():
        arranged_table(page, site, arranged(GAMES[key], column, fill=True))
        assert (key, faults_at_each_size(page, SIZES[:2] + SIZES[-1:])) == (key, {})


def test_the_stock_is_under_the_thumb_on_a_phone_and_on_top_on_a_tablet(page):
    table = numbered(page, "klondike", draw=3)
    for size, is_below in ((PHONE, True), ({"width": 768, "height": 1024}, False)):
        page.set_viewport_size(size)
        stock, home, card = (each.bounding_box() for each in (*map(table.pile, ("s", "hc")), table.pile("7")))
        assert (stock["y"] > card["y"], home["y"] < card["y"]) == (is_below, True)


def test_the_word_that_the_stock_is_spent_covers_no_card(page):
    table = numbered(page, "pyramid", 5)
    type_moves(page, ["sw"] * 25)
    table.settle()
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        cards, banner = (page.locator(css).bounding_box() for css in (".surface", ".banner"))
        assert cards["y"] + cards["height"] <= banner["y"]
    assert faults_at_each_size(page) == {}


COVERS = """([over, under]) => {
    const [a] = [...document.querySelectorAll(over)].map((it) => it.getBoundingClientRect());
    return [...document.querySelectorAll(under)].map((it) => it.getBoundingClientRect())
        .some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
}"""


def sizes_at_which(page, over, under, sizes=SIZES):
    """At which the first element covers any of the others."""
    found = []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(requestAnimationFrame)")
        found += [(width, height)] * page.evaluate(COVERS, [over, under])
    return found


def test_neither_a_refusal_nor_finish_covers_a_card(page, site):
    ending = arranged(GAMES["freecell"], "KS QH", "KH", home=(13, 13, 11, 12))
    table = arranged_table(page, site, ending, autoplays=False)
    words = "2 moves were taken back. Only 2 cards can move now. Free cells: 1. Empty columns: 0."
    table.remark.evaluate("(it, words) => { it.textContent = words; it.dataset.tone = `refusal`; }", words)
    assert sizes_at_which(page, "#remark", ".card svg") == []
    assert sizes_at_which(page, ".finish", ".card svg") == []


def test_the_panel_that_ends_a_game_hides_no_foundation_on_a_phone(page):
    for key in ("freecell", "forty-thieves", "spider", "yukon", "canfield", "calculation", "black-hole"):
        table = numbered(page, key, 2)
        table.make(legal_moves(table.position)[-1], table.type)
        table.give_up()
        expect(page.locator(".verdict")).to_be_visible()
        assert (key, sizes_at_which(page, ".verdict", ".homes .pile", SIZES[:4])) == (key, [])


def test_a_touch_screen_of_any_size_has_the_bar_of_five_buttons(new_page):
    for has_touch in (True, False):
        page = new_page(viewport=DESKTOP, has_touch=has_touch)
        numbered(page)
        assert (page.locator(".controls :is(button, a, summary):visible").count() == 5) == has_touch


def test_large_print_is_larger_on_a_phone(new_page):
    page = new_page(viewport=PHONE)
    face = numbered(page).card("TD").locator("use")
    page.wait_for_load_state("networkidle")
    usual = face.bounding_box()
    page.evaluate("document.documentElement.dataset.largeIndex = 'on'")
    assert face.bounding_box() != usual
    assert faults_at_each_size(page, SIZES[:3]) == {}
