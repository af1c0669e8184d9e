"""Picking cards up and putting them down."""

import pytest
from playwright.sync_api import expect

from games.engine import rules_for
from tests.browser.table import arranged_table, numbered
from tests.chromium import PHONE
from tests.positions import arranged

pytestmark = pytest.mark.slow

FREECELL = rules_for("freecell")
RUN = arranged(FREECELL, "5C 9S 8H 7C", "TD", "KD AD", "", "TH", "4S", cells="KS KH KC", fill=True)


@pytest.fixture
def table(page, site):
    return arranged_table(page, site, RUN, autoplays=False)


def lit(page):
    return page.locator(".legal").evaluate_all("piles => piles.map((pile) => pile.dataset.pile)")


def test_the_card_picked_up_decides_the_run_and_its_destinations_light_up(table, page):
    table.card("9S").click()
    assert (lit(page), page.locator(".held").count()) == (["2", "5"], 3)
    table.card("8H").click()
    assert lit(page) == ["4"]
    table.pile("4").click()
    table.settle()
    assert (table.seen()["4"], lit(page)) == (["8H", "7C"], [])
    expect(table.remark).to_have_text("Moved the 8 of hearts, with all on it, to column 4.")


def test_a_refused_run_goes_back_and_the_limit_is_shown(table):
    table.card("9S").drag_to(table.pile("4"))
    expect(table.remark).to_have_text(
        "Only 2 cards can move now. Free cells: 1. Empty columns to move through: 0."
    )
    assert table.remark.bounding_box()["width"] > 100
    table.check()
    expect(table.page.locator("[data-run-limit]")).to_have_text("4")


def test_a_double_click_sends_a_card_home_and_leaves_the_next_alone(table):
    table.card("AD").dblclick()
    table.settle()
    assert (table.seen()["hd"], table.seen()["3"]) == (["AD"], ["KD"])
    table.card("TD").dblclick()
    expect(table.remark).to_have_text("The 10 of diamonds cannot go home yet: the 2 of diamonds is next.")


def test_a_drop_goes_to_the_legal_pile_that_the_card_most_overlaps(table, page):
    def drop(code, share):
        """Let go this share of the way from column 4, which is empty, to column 5."""
        card, left, right = (
            each.bounding_box() for each in (table.card(code), table.pile("4"), table.pile("5"))
        )
        page.mouse.move(card["x"] + 10, card["y"] + 10)
        page.mouse.down()
        page.mouse.move(left["x"] + share * (right["x"] - left["x"]) + 10, left["y"] + 40)
        page.mouse.up()
        table.settle()
        return next(name for name, cards in table.seen().items() if code in cards)

    assert drop("4S", 0.7) == "4"
    table.button("Undo").click()
    table.settle()
    table.make("ad")
    assert drop("9S", 0.4) == "5"


def test_a_card_dropped_on_bare_felt_goes_back(table, page):
    before = table.card("TD").bounding_box()
    table.card("TD").hover()
    page.mouse.down()
    page.mouse.move(5, 400)
    page.mouse.up()
    assert (table.card("TD").bounding_box(), lit(page)) == (before, [])


def test_a_buried_card_can_be_peeked_at_but_not_lifted(table, page):
    def on_top():
        box = table.card("5C").locator("svg").bounding_box()
        point = [box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.9]
        return page.evaluate(
            "([x, y]) => document.elementFromPoint(x, y).closest('.card').dataset.card", point
        )

    table.card("5C").locator("svg").evaluate("face => face.style.pointerEvents = 'auto'")
    assert on_top() == "7C"
    table.card("5C").hover()
    page.mouse.down(button="right")
    assert on_top() == "5C"
    page.mouse.up(button="right")
    table.card("5C").click()
    expect(table.remark).to_have_text("The 5 of clubs cannot move now.")
    page.mouse.down()
    expect(page.locator(".peeked")).to_have_attribute("data-card", "5C")


def test_a_tap_takes_the_servers_best_destination(new_page, site):
    table = arranged_table(new_page(viewport=PHONE, has_touch=True), site, RUN, autoplays=False)
    for code, pile in (("AD", "hd"), ("9S", "2"), ("KS", "4"), ("4S", "a")):
        table.card(code).tap()
        table.settle()
        assert code in table.seen()[pile]


def test_the_keyboard_reads_piles_keeps_focus_and_lists_its_keys(table, page):
    page.keyboard.press("ArrowRight")
    page.keyboard.press("t")
    expect(table.remark).to_have_text("Column 1: 5 of clubs, 9 of spades, 8 of hearts, 7 of clubs.")
    for key in ("ArrowUp", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(table.remark).to_have_text(
        "Holding 3 cards from the 9 of spades. It can go to: Column 2; Column 5."
    )
    for key in ("ArrowRight", "Enter", "u", "r"):
        page.keyboard.press(key)
    expect(table.remark).to_have_text("Redone.")
    expect(page.get_by_role("button", name="Column 2: 7 of clubs on top of 4 cards")).to_be_focused()
    page.keyboard.press("?")
    expect(page.get_by_role("heading", name="Keyboard shortcuts")).to_be_visible()


def test_a_screen_reader_moves_a_run_by_pressing_two_piles(table):
    for name in "12":
        for event in ("pointerdown", "pointerup", "click"):
            table.pile(name).get_by_role("button").dispatch_event(event, {"isPrimary": True, "detail": 1})
    table.settle()
    assert table.seen()["2"] == ["TD", "9S", "8H", "7C"]


def test_pause_puts_the_cards_away_and_resume_brings_them_back(page):
    table = numbered(page)
    table.make("2a")
    table.button("Pause").click()
    expect(page.locator("[data-card]")).to_have_count(0)
    table.button("Resume").click()
    table.check()
    table.make("2b")
    table.check()


def test_the_dead_mans_hand_halts_the_table_until_the_player_plays_on(page, site):
    position = arranged(FREECELL, "AS", "9D", cells="8C AC 8S", fill=True)
    table = arranged_table(page, site, position, autoplays=False)
    table.make("1d")
    expect(page.get_by_role("heading", name="BANG! You're Dead.")).to_be_visible()
    table.card("9D").click()
    assert lit(page) == []
    page.get_by_role("link", name="Play on").click()
    table.settle()
    table.make("21")
    table.check()


def test_draw_three_fans_what_is_left_and_shows_the_card_beneath(page, site):
    position = arranged(rules_for("klondike", draw=3), "9S", stock="5C 6C 7C 4H 8H", fill=True)
    table = arranged_table(page, site, position, autoplays=False)
    table.make("sw")
    table.make("sw")
    lefts = [table.card(code).bounding_box()["x"] for code in ("7C", "4H", "8H")]
    assert lefts[0] + 20 < lefts[1] < lefts[2] - 20
    table.make("w1")
    assert table.seen()["w"] == ["6C", "7C", "4H"]


def test_settings_apply_at_once_and_are_remembered(page):
    table = numbered(page)

    def looks():
        colour = table.card("KC").evaluate("card => getComputedStyle(card).color")
        cells_first = table.pile("a").bounding_box()["x"] < table.pile("hc").bounding_box()["x"]
        return colour, cells_first, page.locator("[data-time]").is_visible()

    assert looks() == ("rgb(22, 24, 29)", True, True)
    table.button("Settings").click()
    for label in ("Four-colour deck", "Left-handed layout", "Hide the clock", "A soft tap for each move"):
        with page.expect_response("**/settings/"):
            page.get_by_label(label).check()
    assert looks() == ("rgb(18, 80, 143)", False, False)
    page.reload()
    assert looks() == ("rgb(18, 80, 143)", False, False)
    table.make("2a")
    table.check()


def test_a_count_may_be_typed_where_only_one_run_can_move(page, site):
    table = arranged_table(page, site, arranged(rules_for("klondike"), "5D|KS QH", "", fill=True), False)
    table.make("12v2", table.type)
    table.check()
    expect(table.remark).to_contain_text("Moved the king of spades")
