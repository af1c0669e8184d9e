"""Stepping through a replay."""

import re

from playwright.sync_api import expect

from tests.browser.table import numbered
from tests.chromium import slow_down
from tests.lines import WINS

LINE = WINS["bakers-game", 2]


def replay(page):
    table = numbered(page, "bakers-game", 2)
    page.keyboard.type(LINE.replace(" ", "") + "\n")
    table.expect_win()
    page.get_by_text("More about this game").click()
    page.get_by_role("link", name="Watch the replay").click()
    page.wait_for_url("**/replays/*/")


def expect_step(page, number):
    expect(page.locator("[data-moves]")).to_contain_text(re.compile(rf"^\s*{number} of"))


def test_next_and_back_step_each_time_they_are_pressed(page):
    replay(page)
    for name, reached in (("Next", 1), ("Next", 2), ("Next", 3), ("Back", 2), ("Back", 1), ("Start", 0)):
        page.get_by_role("button", name=name).click()
        expect_step(page, reached)
    page.keyboard.press("ArrowRight")
    expect_step(page, 1)
    slow_down(page, latency=200)
    page.get_by_role("button", name="Next").click(click_count=4)
    expect_step(page, 5)
