"""The win screen on a phone, and the daily by the device's own clock."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.table import numbered
from tests.chromium import PHONE
from tests.leaderboard.wins import LINE

COVERED = """() => {
  const panel = document.querySelector(".verdict").getBoundingClientRect();
  const homes = [...document.querySelectorAll(".homes .pile")].map((pile) => pile.getBoundingClientRect());
  return homes.map((home) =>
    home.left < panel.right && home.right > panel.left && home.top < panel.bottom && home.bottom > panel.top);
}"""


@pytest.mark.slow
def test_it_hides_no_foundation_and_the_strip_follows_a_win_and_a_loss(new_page):
    page = new_page(viewport=PHONE)
    table = numbered(page, "eight-off", 2)
    page.keyboard.type(LINE.replace(" ", "") + "\n")
    table.expect_win()
    expect(page.locator(".records")).to_contain_text("1 win in a row")
    expect(page.locator(".verdict :is(a, button):visible")).to_have_count(1)
    shadows = page.locator(".homes .card svg").evaluate_all(
        "all => all.map(each => getComputedStyle(each).boxShadow)"
    )
    assert len(shadows) > 4
    assert "none" not in shadows
    for width, height in ((390, 844), (360, 640), (844, 390)):
        page.set_viewport_size({"width": width, "height": height})
        page.reload()
        page.wait_for_selector("main.is-won")
        assert page.evaluate(COVERED) == [False] * 4
    table = numbered(page, "eight-off", 3)
    table.make("1k")
    expect(page.locator(".records")).to_contain_text("1 win in a row")
    table.give_up()
    expect(page.locator(".records")).not_to_contain_text("in a row")


def test_a_first_visit_to_the_daily_shows_the_devices_own_day(new_page):
    # At any hour, one of these is on another day than UTC.
    hours, zone = (14, "Pacific/Kiritimati") if datetime.now(UTC).hour >= 10 else (-11, "Pacific/Pago_Pago")
    page = new_page(timezone_id=zone)
    page.goto("/daily/")
    own = (datetime.now(UTC) + timedelta(hours=hours)).date()
    expect(page.locator("[data-today]")).to_have_attribute("data-today", own.isoformat())
