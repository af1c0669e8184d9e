"""The table on screens of every shape."""

import pytest

from games.engine import rules_for
from games.engine.catalogue import GAMES
from tests.browser.table import arranged_table, numbered
from tests.positions import arranged

SIZES = [(360, 640), (640, 360), (844, 390), (768, 1024), (1440, 900), (2560, 1440)]
FAULTS = """() => {
    const box = (element) => element.getBoundingClientRect();
    const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const felt = box(document.querySelector(".felt")), spots = shown(".spot").map(box), faults = [];
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
    for (const each of shown(".card svg, .spot").map(box)) {
        if (each.left < 0 || each.right > felt.right + 1 || each.bottom > felt.bottom + 1) faults.push("a card is cut off");
    }
    const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    if (spots.some((a) => spots.some((b) => a !== b && meet(a, b)))) faults.push("piles overlap");
    for (const control of shown(".controls :is(button, a)")) {
        const { width, height, right, bottom } = box(control);
        if (Math.min(width, height) < 44 || right > innerWidth || bottom > innerHeight) faults.push(control.textContent);
    }
    const band = parseFloat(getComputedStyle(document.querySelector(".layout")).getPropertyValue("--band"));
    if (shown(".column [data-card]").some((card) => box(card).height < 0.97 * band * box(card).width)) {
        faults.push("an index is covered");
    }
    if (spots[0].width < 32) faults.push("the cards are tiny");
    return [...new Set(faults)];
}"""
RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
LONGEST = {
    "freecell": f"2C 3C 4C 5C 6C 7C {RUN}",
    "klondike": f"2C 3C 4C 5C 6C 7C|{RUN}",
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
