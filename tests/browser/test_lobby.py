"""Searching and starring in the lobby."""

import pytest
from playwright.sync_api import expect

from tests.chromium import PHONE

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("scripts", [True, False])
def test_a_game_is_found_by_another_name_and_starred(new_page, scripts):
    page = new_page(viewport=PHONE, java_script_enabled=scripts)
    page.goto("/")
    page.get_by_label("Find a game").fill("montana")
    if not scripts:
        page.keyboard.press("Enter")
    expect(page.locator("#found")).to_contain_text("1 game found")
    page.locator("#catalogue").get_by_role("button", name="Star Gaps").click()
    expect(page.locator(".tile h3").first).to_have_text("Gaps")
    expect(page.locator("#catalogue").get_by_role("button")).to_have_attribute("aria-pressed", "true")
    page.locator("#catalogue").get_by_role("link", name="Gaps", exact=True).click()
    page.wait_for_url("**/gaps/*/**")
