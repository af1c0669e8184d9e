"""Deck files, pairs, boards and solutions, as a visitor brings them."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.engine import deal, rules_for
from games.formats import read_decks, write_board
from games.formats.text import MAX_BYTES
from tests.chromium import PHONE
from tests.formats.pages.reading import deck_text
from tests.lines import WINS

WARNED_LINES = {"contest-as-printed": [18, 25, 31], "contest-corrected": []}
DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.txt"));
    document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def choose(page, data):
    page.set_input_files("[name=file]", {"name": "mine.txt", "mimeType": "text/plain", "buffer": data})


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path().read_bytes()


def test_the_reference_files_give_their_output_and_warnings(page, shared_data):
    warnings = {}
    for path in (shared_data / "decks").glob("*.txt"):
        expected = path.with_suffix(".expected").read_bytes()
        page.goto("/decks/")
        page.set_input_files("[name=file]", path)
        press(page, "Show the decks")
        assert page.locator("#contest-text").text_content() == expected.decode()
        assert downloaded(page, "Download") == expected
        warnings[path.stem] = " ".join(page.locator(".deck .warning").all_text_contents())
    assert re.findall(r"“(\d+)” repeats", warnings.pop("contest-numbers-only")) == ["16", "17"]
    lines = {name: list(map(int, re.findall(r"Line (\d+):", text))) for name, text in warnings.items()}
    assert lines == WARNED_LINES


def test_a_file_too_large_is_refused_unsent_and_a_dropped_one_is_copied_and_played(new_page):
    page = new_page(viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/decks/")
    choose(page, bytes(MAX_BYTES + 1))
    expect(page.get_by_role("alert")).to_contain_text("mine.txt: This is over the limit of 5 MB")

    text = deck_text(range(1, 29), [1, 2, 99])
    page.evaluate(DROP, text)
    expect(page.get_by_role("heading", name="2 decks in dropped.txt")).to_be_visible()
    assert Axe().run(page).response["violations"] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    press(page, "Copy")
    expect(page.get_by_role("status")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == read_decks(text).text
    press(page, "Play this deal")
    expect(page.get_by_role("status")).to_contain_text("24 cards, now shuffled into the bottom of the stock")
    expect(page.locator('[data-pile="7"] [data-card="2C"]')).to_be_visible()


@pytest.mark.slow
def test_without_scripts_a_long_file_is_paged_and_downloaded_and_a_hand_is_picked(new_page):
    page, text = new_page(java_script_enabled=False), deck_text(*[range(1, 53)] * 681)
    page.goto("/decks/")
    choose(page, text.encode())
    press(page, "Show the decks")
    page.get_by_label("Page", exact=True).select_option("35")
    press(page, "Go")
    expect(page.locator('[data-deck="681"]')).to_be_visible()
    assert downloaded(page, "Download all").decode() == read_decks(text).text

    page.goto("/pairs/")
    for name in ("7 of spades", "7 of clubs", "king of hearts"):
        page.get_by_role("checkbox", name=name).check()
    press(page, "Count the picked cards")
    expect(page.get_by_role("heading", name="1 pair in 3 cards")).to_be_visible()


@pytest.mark.slow
def test_another_order_of_suits_changes_the_screen_and_outputs_are_marked_against_it(new_page):
    page, text = new_page(viewport=PHONE), deck_text(range(1, 29), range(52, 0, -1))
    page.goto("/decks/")
    choose(page, text.encode())
    press(page, "Show the decks")
    page.get_by_label("Order of the suits").select_option("cdhs")
    expect(page.locator("#contest-text")).to_contain_text("Game 1: ace of clubs")
    assert downloaded(page, "Download").decode() == page.locator("#contest-text").text_content()

    page.get_by_text("against these decks").click()
    outputs = {f"{key}.txt": read_decks(text, key).text.encode() for key in ("cdhs", "hdcs")}
    files = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in outputs.items()]
    page.set_input_files("[name=outputs]", files)
    press(page, "Mark the outputs")
    expect(page.get_by_role("heading", name="1 of 2 outputs passed")).to_be_visible()
    expect(page.get_by_text("It takes the suits as hearts, diamonds, clubs, spades.")).to_be_visible()
    assert Axe().run(page).response["violations"] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert downloaded(page, "Download the marks as CSV").count(b'"pass"') == 2
    assert len(read_decks(downloaded(page, "Make a test file").decode()).decks) == 10


@pytest.mark.slow
def test_a_pasted_board_is_exported_and_its_solution_stepped_through(page):
    board = write_board(deal(rules_for("bakers-game"), 2))
    page.goto("/boards/")
    page.get_by_label("Or paste the board").fill(board)
    page.locator("select[name=game]").select_option("bakers-game")
    press(page, "Show the board")
    expect(page.locator("#reading [data-card]")).to_have_count(52)
    assert Axe().run(page).response["violations"] == []
    press(page, "Play this board")
    page.get_by_role("link", name="Export").click()
    assert page.locator("#board-text").text_content() == board
    page.get_by_label("Or paste the moves").fill(WINS["bakers-game", 2])
    press(page, "Check the solution")
    expect(page.locator("[data-verdict]")).to_contain_text("Wins in")
    press(page, "Step through it")
    page.wait_for_load_state()
    press(page, "End")
    expect(page.locator(".columns [data-card]")).to_have_count(0)
