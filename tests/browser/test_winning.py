"""Whole games, won through the page in each way that there is to play."""

import pytest
from playwright.sync_api import expect

from games.engine import HOME, autoplay, play, rules_for
from games.engine.text import move_text
from games.formats import check_solution
from tests.browser.table import arranged_table, numbered
from tests.browser.typist import win, winning_line
from tests.chromium import PHONE
from tests.lines import WINS
from tests.positions import arranged


def test_freecell_617_is_won_with_a_mouse(page):
    numbered(page).play_out(WINS["freecell", 617].split())


@pytest.mark.slow
def test_each_catalogue_solution_wins_by_dragging(page, shared_data):
    files = sorted((shared_data / "solutions").glob("catalog-*.txt"))
    assert files
    for file in files:
        table = numbered(page, number=int(file.stem.removeprefix("catalog-")))
        table.play_out(
            without_automatic(table.position, check_solution(file.read_text(), table.position).moves)
        )


def without_automatic(position, moves):
    moves = list(moves)
    while moves:
        move = moves.pop(0)
        position, automatic = autoplay(play(position, move), move)
        del moves[: len(automatic)]
        yield move


@pytest.mark.slow
def test_bakers_game_is_won_by_clicking(page):
    table = numbered(page, "bakers-game", 2)
    table.play_out(WINS["bakers-game", 2].split(), table.click)


@pytest.mark.slow
@pytest.mark.parametrize(("key", "number"), [("klondike", 3), ("forty-thieves", 4)])
def test_a_game_with_a_stock_is_won_by_dragging(page, key, number):
    numbered(page, key, number).play_out(WINS[key, number].split())


@pytest.mark.slow
def test_eight_off_is_won_by_touch_on_a_phone(new_page):
    page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    table = numbered(page, "eight-off", 2)
    table.play_out(WINS["eight-off", 2].split(), table.tap)


@pytest.mark.slow
def test_a_game_is_won_with_the_arrows_and_enter(page):
    table = numbered(page, "eight-off", 2)
    names = table.position.rules.names
    order = [names[pile] for pile in table.position.rules.piles]
    page.keyboard.press("ArrowRight")

    def walk_to(name):
        here = page.evaluate("document.activeElement.closest('[data-pile]').dataset.pile")
        steps = order.index(name) - order.index(here)
        for _ in range(abs(steps)):
            page.keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")

    def keys(move):
        walk_to(names[move.source])
        for _ in range(move.size - 1):
            page.keyboard.press("ArrowUp")
        page.keyboard.press("Enter")
        if move.target != HOME:
            walk_to(names[move.target])
        page.keyboard.press("Enter")

    for move in WINS["eight-off", 2].split():
        table.make(move, keys)
    table.expect_win()
    expect(page.locator(".verdict")).to_be_focused()


@pytest.mark.slow
@pytest.mark.parametrize("key", ["spider", "pyramid", "tripeaks"])
def test_a_whole_line_that_is_pasted_wins(page, key):
    table = numbered(page, key, 2)
    win(table, winning_line(table.position))


@pytest.mark.slow
def test_a_game_is_won_by_typing_without_a_pause(page):
    table = numbered(page, number=1)
    page.keyboard.type(WINS["freecell", 1].replace(" ", ""))
    page.keyboard.press("Enter")
    table.expect_win()


@pytest.mark.slow
def test_a_game_is_won_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    table = numbered(page, "bakers-game", 2)

    def press(name):
        with page.expect_navigation():
            table.pile(name).click()

    def forms(move):
        if not all(table.position.columns):
            page.get_by_label("pick a move").select_option(move_text(move, table.position))
            with page.expect_navigation():
                table.button("Move").click()
        else:
            names = table.position.rules.names
            press(names[move.source])
            press("hs" if move.target == HOME else names[move.target])

    table.play_out(WINS["bakers-game", 2].split(), forms)


def test_the_stock_turns_without_javascript(new_page, site):
    ending = arranged(rules_for("klondike"), "KH", stock="KS", home=(13, 13, 12, 12))
    table = arranged_table(new_page(java_script_enabled=False), site, ending)
    table.pile("s").click()
    table.expect_win()


@pytest.mark.slow
def test_a_win_is_still_there_after_a_reload_and_after_going_back(page):
    table = numbered(page, "bakers-game", 2)
    page.keyboard.type(WINS["bakers-game", 2].replace(" ", "") + "\n")
    table.expect_win()
    page.reload()
    table.expect_win()
    table.open_the_rest()
    page.get_by_role("link", name="Next deal").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("#3")
    page.go_back()
    table.expect_win()
