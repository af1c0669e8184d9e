"""The table on screens of every shape."""

import pytest

from games.engine import rules_for
from games.engine.catalogue import GAMES
from tests.browser.table import arranged_table, numbered
from tests.browser.typist import type_moves
from tests.positions import arranged

SIZES = [(360, 640), (640, 360), (844, 390), (768, 1024), (1440, 900), (2560, 1440)]
FAULTS = """() => {
    const box = (element) => element.getBoundingClientRect();
    const boxes = (css) => [...document.querySelectorAll(css)].filter((it) => it.checkVisibility()).map(box);
    const [table] = boxes(".surface"), spots = boxes(".spot"), page = document.documentElement;
    const within = (it, right, bottom) => it.left >= 0 && it.right <= right + 1 && it.bottom <= bottom + 1;
    const apart = (a, b) => a.right <= b.left + 1 || a.bottom <= b.top + 1;
    const same = (a, b) => a.x === b.x && a.y === b.y, alone = boxes(".pile:not(.place) > .spot");
    // The inner cards of a run follow from its ends.
    const indexed = boxes(".column [data-card]:not([data-within])");
    const band = parseFloat(getComputedStyle(document.querySelector(".layout")).getPropertyValue("--band"));
    const controls = boxes(".controls :is(button, a)");
    const holds = {
        "no scrolling": page.scrollWidth <= innerWidth && page.scrollHeight <= innerHeight,
        "cards on the table": boxes(".card svg, .spot").every((it) => within(it, table.right, table.bottom)),
        "piles apart": spots.every((a) => alone.every((b) => same(a, b) || apart(a, b) || apart(b, a))),
        "controls on screen": controls.every((it) => within(it, innerWidth, innerHeight)),
        "controls of 44 px": controls.every((it) => Math.min(it.width, it.height) >= 44),
        "indices in view": indexed.every((it) => it.height >= 0.97 * band * it.width),
        "cards of 30 px": spots[0].width >= 30,
    };
    return Object.keys(holds).filter((demand) => !holds[demand]);
}"""
RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
LONGEST = {
    "freecell": f"2C 3C 4C 5C 6C 7C {RUN}",
    "klondike": f"2C 3C 4C 5C 6C 7C|{RUN}",
    "spider": "2S 9S 4S JS 6S|KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S 9S 8S 7S 6S 5S 4S QS JS TS 9S 3S 7S 5S",
    "forty-thieves": "2C 3C 4C KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS",
}


def faults_at_each_size(page):
    faults = {}
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        faults[width, height] = page.evaluate(FAULTS)
    return {size: found for size, found in faults.items() if found}


@pytest.mark.parametrize("key", GAMES)
def test_every_pile_and_control_fits_every_screen(page, key):
    table = numbered(page, key, **({"draw": 3} if key == "klondike" else {}))
    if table.position.stock:
        table.make("sw")
    assert faults_at_each_size(page) == {}
    page.evaluate("document.documentElement.dataset.leftHanded = 'on'")
    assert faults_at_each_size(page) == {}


@pytest.mark.parametrize("key", LONGEST)
def test_the_longest_possible_column_stays_readable(page, site, key):
    arranged_table(page, site, arranged(rules_for(key), LONGEST[key], fill=True))
    assert faults_at_each_size(page) == {}


@pytest.mark.parametrize(("key", "turns"), [("pyramid", 25), ("spider", 5)])
def test_the_word_that_the_stock_is_spent_covers_no_card(page, key, turns):
    table = numbered(page, key, 5)
    type_moves(page, ["sw"] * turns)
    table.settle()
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        cards, banner = (page.locator(css).bounding_box() for css in (".surface", ".banner"))
        assert cards["y"] + cards["height"] <= banner["y"]
    assert faults_at_each_size(page) == {}
