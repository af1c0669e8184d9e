"""The scripts' words, under the pseudo-language."""

import re

import pytest
from playwright.sync_api import expect

from tests.languages import pseudo
from tests.languages.conftest import pseudo_folder, templates  # noqa: F401
from tests.server import Site

SETTINGS = """
from cardsite.settings import *
LOCALE_PATHS, LANGUAGES = [{folder!r}], [*LANGUAGES, ({code!r}, "Псевдо")]
"""


@pytest.fixture
def site(browser, tmp_path, pseudo_folder):  # noqa: F811
    (tmp_path / "pseudo_site.py").write_text(SETTINGS.format(folder=str(pseudo_folder), code=pseudo.CODE))
    with Site(
        tmp_path, "--no-worker", DJANGO_SETTINGS_MODULE="pseudo_site", PYTHONPATH=str(tmp_path)
    ) as site:
        yield site


@pytest.mark.slow
def test_what_the_scripts_say_is_translated(new_page):
    page = new_page(locale=pseudo.CODE)
    page.goto("/freecell/617/")

    def hears(selector, english):
        expect(page.locator(selector)).to_contain_text(pseudo.disguised(english))
        assert not re.search("[A-Za-z][a-z]{2}", page.locator(selector).text_content())

    for key, english in (("Enter", "It can go to"), ("Enter", "Put back.")):
        page.locator('[data-pile="2"] > .spot').focus()
        page.keyboard.press(key)
        hears("#remark", english)
    page.context.set_offline(True)
    page.keyboard.type("2a\n")
    hears("#connection", "1 moves not saved yet")
    page.context.set_offline(False)
    expect(page.locator("#connection")).to_be_hidden()

    page.goto("/export/freecell/number/617/")
    page.locator("[data-copy]").first.click()
    expect(page.locator('[role="status"]').first).to_have_text(re.compile("^[^a-z]+$"))
    page.context.set_offline(True)
    hears("#site-alert", "You are offline")
