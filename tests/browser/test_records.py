"""Double clicks on the account's forms, the phone's folded filters, and the pages of a player's record."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.accounts.people import PASSWORD
from tests.browser.table import numbered
from tests.browser.test_every_page import AUDIT
from tests.chromium import DESKTOP, PHONE, slow_down
from tests.leaderboard.wins import LINE

# The second click comes while the first is on its way, so the browser drops the first reply.
CLICK_TWICE = "button => { button.click(); setTimeout(() => button.click(), 150); }"
WIN_A_DAILY = """
from games.deals.daily import today
from games.models import Daily
from tests.leaderboard.wins import Referee, guest, new_deal
from tests.play.conftest import Clock

deal, player = new_deal(), guest()
Daily.objects.update_or_create({"deal": deal}, day=today(), variant=deal.variant)
Referee(Clock()).win(player, deal=deal)
print(player.client.cookies["guest"].value)
"""


def send_twice(page, button):
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    page.get_by_role("button", name=button).evaluate(CLICK_TWICE)
    expect(page).to_have_url("/account/")
    assert len(posts) == 2


@pytest.mark.slow
def test_signing_up_and_deleting_by_double_click_with_a_table_left_open(page):
    table = numbered(page)
    table.make("2a")
    tab = page.context.new_page()
    tab.goto("/account/sign-up/")
    slow_down(tab, latency=400)
    tab.get_by_label("Name").fill("Ada twice over")
    send_twice(tab, "Sign up")
    expect(tab.get_by_role("status")).to_contain_text("Your account is ready")

    table.make("2b")
    tab.goto("/games/")
    expect(tab.get_by_role("main")).to_contain_text("2 moves")

    tab.goto("/account/delete/")
    send_twice(tab, "Delete everything")
    expect(tab.get_by_role("status")).to_contain_text("deleted")
    expect(tab.get_by_text("The site keeps nothing about you yet.")).to_be_visible()


def test_on_a_phone_the_results_come_first_and_the_filters_unfold(new_page):
    page = new_page(viewport=PHONE, java_script_enabled=False)
    page.goto("/leaderboard/players/?by=streak")
    week = page.get_by_role("link", name="This week")
    expect(week).to_be_hidden()
    assert page.locator(".list").bounding_box()["y"] < PHONE["height"] / 2
    page.get_by_text("Filters").click()
    week.click()
    expect(page.locator(".fold summary")).to_contain_text("This week")
    page.set_viewport_size(DESKTOP)
    expect(week).to_be_visible()


def test_a_dailys_result_goes_to_the_share_sheet(page, site):
    token = site.shell(WIN_A_DAILY)
    page.context.add_cookies([{"name": "guest", "value": token, "url": site.url}])
    page.add_init_script("navigator.share = async (shared) => { window.shared = shared; }")
    page.goto("/daily/")
    page.get_by_role("button", name="Send").click()
    assert "Eight Off · 68 moves in" in page.evaluate("shared.text")
    expect(page.get_by_role("button", name="Copy")).to_be_visible()


@pytest.mark.slow
def test_axe_finds_nothing_in_a_players_records(page):
    numbered(page, "eight-off", 2).play_out(LINE.split())
    faults = {}
    for path in (
        "statistics",
        "leaderboard/eight-off/2",
        "eight-off/progress",
        "daily",
        "leaderboard",
        "leaderboard/players",
    ):
        page.goto(f"/{path}/")
        page.evaluate(AXE_SCRIPT)
        for size, theme in ((PHONE, "light"), (DESKTOP, "dark")):
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=theme)
            if found := page.evaluate(AUDIT):
                faults[path, theme] = found
    assert faults == {}
