import os
import re

import pytest
from playwright.sync_api import expect

from tests.chromium import DESKTOP, find_chromium, launched
from tests.server import Site

# Generous, so that a busy machine is only slow.
PATIENCE_MS = int(os.environ.get("PATIENCE_MS", 60_000))
# What Chromium and htmx log of a refused post or a lost connection, which tests cause on purpose.
EXPECTED_LOGS = re.compile(
    r"Failed to load resource: (net::|.* status of (400|409|413|422))|htmx:(afterRequest|sendError)"
)
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium or Chrome was found.")
    with launched() as browser:
        yield browser


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    """One server for most tests, with no worker to compete for the processor. Each page is a new guest."""
    with Site(tmp_path_factory.mktemp("site"), "--no-worker") as site:
        yield site


@pytest.fixture(scope="module")
def coached_site(browser, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("coached")) as site:
        yield site


@pytest.fixture
def new_page(browser, site):
    """Opens pages, without animation unless asked, and fails the test on an error in any console."""
    contexts, errors = [], []

    def note(message):
        if message.type == "error" and not EXPECTED_LOGS.match(message.text):
            errors.append(message.text)

    def new_page(**options):
        usual = {"base_url": site.url, "viewport": DESKTOP, "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**usual | options))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        page = contexts[-1].new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(str(error)))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()
