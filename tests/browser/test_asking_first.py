"""Being asked at the table before help ends a streak."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import numbered
from tests.chromium import PHONE
from tests.leaderboard.wins import LINE


@pytest.mark.slow
def test_a_hint_and_the_lamp_wait_for_a_yes(new_page, coached_site):
    page = new_page(viewport=PHONE, base_url=coached_site.url)
    table = numbered(page, "eight-off", 2)
    page.keyboard.type(LINE.replace(" ", "") + "\n")
    table.expect_win()
    table = numbered(page, "eight-off", 3)
    table.make("1k")
    page.keyboard.press("i")
    expect(page.locator(".advice")).to_contain_text("ends your streak of 1 win")
    table.button("No thanks").click()
    expect(page.locator(".records")).to_have_text("1 win in a row")
    page.evaluate("document.documentElement.dataset.lamp = 'on'")
    expect(table.button("Help me")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".lamp")).to_have_text("Winnable")
    expect(page.locator(".records")).to_have_text("")
    page.keyboard.press("i")
    expect(page.locator(".hinted").first).to_be_visible()
