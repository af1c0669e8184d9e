"""The analysis board, with its scripts."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import deal, rules_for
from games.formats.notation import walk
from tests.browser.table import TablePage
from tests.chromium import PHONE, slow_down
from tests.coach.games import LOSING_FREECELL
from tests.lines import WINS

NUMBER, MOVES, LOST_AT = LOSING_FREECELL


def opened(page, number, moves, at=0, site=""):
    opening = deal(rules_for("freecell"), number)
    position = [opening, *(step.after for step in walk(moves, opening))][at]
    table = TablePage(page, f"{site}/analysis/freecell/number/{number}/?moves={moves}&at={at}", position)
    table.button("Analyse with the coach").click()
    page.wait_for_selector(".scripted .options")
    return table


@pytest.mark.slow
def test_cards_branch_off_keys_step_and_a_reload_keeps_the_tree(page):
    table = opened(page, NUMBER, MOVES)
    page.keyboard.press("ArrowRight")
    table.position = walk("1c", table.position)[0].after
    table.check()
    slow_down(page, latency=150)
    table.make("2a", wait=False)
    table.make("6b", table.click)
    table.check()
    expect(page.locator('[data-level="1"] li')).to_have_text(["2 9♠→a", "3 Q♥→b"])
    for key in ("ArrowLeft", "ArrowUp", "ArrowRight"):
        page.keyboard.press(key)
    page.wait_for_url(re.compile("at=3$"))
    page.reload()
    expect(page.locator("[aria-current=step]")).to_have_text("3 9♠→d")
    expect(page.locator("nav.line li")).to_have_count(8)


@pytest.mark.slow
def test_a_phone_shows_the_buttons_and_about_twenty_moves(new_page):
    page = new_page(viewport=PHONE)
    table = opened(page, 1, " ".join(WINS["freecell", 1].split()[:1] + ["ab", "ba"] * 20))
    expect(table.button("End")).to_be_in_viewport(ratio=1)
    expect(page.locator("nav.line li").nth(19)).to_be_in_viewport(ratio=0.9)
    table.button("End").click()
    expect(page.locator("nav.line li:last-child [aria-current=step]")).to_be_in_viewport(ratio=0.9)


@pytest.mark.slow
def test_verdicts_and_arrows_come_onto_the_cards(page, coached_site):
    table = opened(page, NUMBER, MOVES, LOST_AT - 1, coached_site.url)
    page.wait_for_selector('.board[data-wait=""]')
    card = table.card("6D").bounding_box()
    boxes = [each.bounding_box() for each in page.locator('.chips [data-kind="loses"]').all()]
    assert sum(0 < box["x"] - card["x"] < card["width"] for box in boxes) == 1
    expect(page.locator(".annotations path")).to_have_count(2)
    page.mouse.click(*table.points(table.read("57"))[0])
    expect(page.locator('.chips [data-kind="wins"]')).to_have_count(2)
    expect(page.locator(".chips")).to_have_count(2)
