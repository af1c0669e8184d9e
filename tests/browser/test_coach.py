"""The coach at the table, with a real worker."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from games.engine import deal
from games.engine.catalogue import GAMES, families
from games.engine.figures import measured
from games.formats.notation import read_move
from games.solver import solve
from tests.browser.table import numbered
from tests.chromium import PHONE
from tests.coach.games import LOSING_FREECELL

pytestmark = pytest.mark.slow

# Presses Hint and types the move that is lit on the cards: in the page, since a game takes hundreds of steps.
FOLLOW_HINTS = """async (looks = 0) => {
    const find = (selector) => document.querySelector(selector);
    const all = (selector) => [...document.querySelectorAll(selector)];
    const until = async (found) => {
        for (const end = Date.now() + 90000; !found(); await new Promise((wake) => setTimeout(wake, 4))) {
            if (Date.now() > end) throw new Error(`Still waiting for ${found}`);
        }
        return found();
    };
    const boards = [];
    while (!find(".verdict")) {
        const board = all("#board [data-pile], #board .card")
            .map(({ dataset }) => [dataset.pile, dataset.count, dataset.card]).join();
        // A look through the stock passes positions that a later hint passes again.
        if (boards.filter((each) => each === board).length > looks) return "A position came again.";
        boards.push(board);
        find('[data-key="i"]').click();
        const advice = await until(() => find('.advice[data-state]:not([data-state="waiting"])'));
        if (!advice.dataset.move) return advice.dataset.state;
        const [version, lit] = [find(".board").dataset.version, all(".hinted")];
        const [source, target] = [lit[0]?.parentElement.dataset.pile, find(".hinted-place").dataset.pile];
        const size = lit.length > 1 ? `v${lit.length.toString(16)}` : "";
        const typed = target === "s" ? "sw" : source + target + size;
        find("#typed").elements.move.value = looks ? advice.dataset.move : typed;
        find("#typed").requestSubmit();
        await until(() => find(".board").dataset.version !== version && !find("main[data-busy]"));
    }
    return "over";
}"""


@pytest.fixture
def site(coached_site):
    return coached_site


def let_hints_look(table):
    if not table.button("Settings").is_visible():
        table.button("More").click()
    table.button("Settings").click()
    with table.page.expect_response("**/settings/"):
        table.page.get_by_label("Hints use").select_option("all")
    table.page.keyboard.press("Escape")
    expect(table.page.locator(".coach")).to_be_visible()
    return table


def hinted_move(table):
    table.button("Hint").click()
    text = table.page.locator('.advice[data-state="winnable"]').get_attribute("data-move")
    return read_move(text, table.position)


@pytest.mark.parametrize(("game", "number"), [("freecell", 617), ("klondike", 3)])
def test_following_only_hints_wins(page, game, number):
    table = let_hints_look(numbered(page, game, number))
    assert page.evaluate(FOLLOW_HINTS) == "over"
    table.expect_win()


def shortest(games):
    return min(games, key=lambda rules: measured(rules, "par").get("moves", 999)).key


@pytest.mark.parametrize("game", [shortest(games) for games in families().values()])
def test_following_hints_by_touch_wins_a_game_of_each_family_on_a_phone(new_page, game):
    number = next(n for n in count(1) if solve(deal(GAMES[game], n), budget=50_000).moves)
    table = numbered(new_page(viewport=PHONE, has_touch=True, is_mobile=True), game, number)
    let_hints_look(table)
    while not table.position.is_won:
        table.make(hinted_move(table), table.tap)
        table.check()
    table.expect_win()


@pytest.mark.parametrize(
    "game", {rules.family: key for key, rules in reversed(GAMES.items()) if rules.hides_cards}.values()
)
def test_following_fair_hints_ends_in_a_win_or_an_offer_of_a_new_deal(page, game):
    numbered(page, game, 2)
    if (end := page.evaluate(FOLLOW_HINTS, 1)) != "over":
        assert end in ("dead", "impossible")
        expect(page.locator(".advice").get_by_role("link", name="New deal")).to_be_visible()


def test_show_me_plays_a_run_of_draws_and_a_second_button_looks_at_hidden_cards(new_page):
    page = new_page(viewport=PHONE)
    table = numbered(page, "klondike", 4, draw=3)
    table.button("Hint").click()
    advice = page.locator(".advice")
    expect(advice).to_contain_text("Press the stock 8 times.", timeout=60_000)
    table.button("Show me").click()
    expect(table.button("Stop")).to_be_hidden(timeout=60_000)
    assert int(page.locator(".board").get_attribute("data-version")) >= 8
    expect(advice).not_to_contain_text("The coach looked")
    table.button("Look at hidden cards").click()
    expect(advice).to_contain_text("The coach looked at hidden cards.", timeout=60_000)


def test_a_game_is_lost_on_purpose_rewound_and_won(page):
    number, moves, lost_at = LOSING_FREECELL
    table = numbered(page, "freecell", number)
    table.button("Settings").click()
    page.get_by_label("Show if I can still win").check()
    page.keyboard.press("Escape")
    lamp = page.locator(".lamp")
    for made, move in enumerate(moves.split(), 1):
        table.make(move)
        expect(lamp).to_have_text("Winnable" if made < lost_at else "Lost")
    table.button("Hint").click()
    expect(table.remark).to_contain_text("can no longer be won")
    page.locator(".advice").get_by_role("button", name="Back to the last winnable position").click()
    expect(table.remark).to_contain_text(f"Back at move {lost_at - 1}.")
    expect(lamp).to_have_text("Winnable")
    assert page.evaluate(FOLLOW_HINTS) == "over"
    table.expect_win()
    table.open_the_rest()
    table.button("Review").click()
    expect(page.locator(".notes")).to_contain_text(re.compile(r"made \d+ moves.\s+Par,\D+\d+"))


def test_a_hint_is_spoken_hides_no_card_and_goes_with_the_position(new_page):
    page = new_page(viewport=PHONE)
    table = numbered(page, "freecell", 1)
    before = page.locator(".columns .card").last.bounding_box()
    move = hinted_move(table)
    card = table.position.cards(move.source)[-move.size]
    expect(table.remark).to_contain_text(f"Move the {card.name}")
    expect(table.card(card.code)).to_have_class(re.compile("hinted"))
    assert page.locator(".columns .card").last.bounding_box() == before
    surface = page.locator(".surface").bounding_box()
    assert surface["y"] + surface["height"] <= page.locator(".coach").bounding_box()["y"]
    assert page.evaluate("document.getAnimations().length") == 0
    table.make(move)
    expect(page.locator(".advice")).to_be_hidden()
    expect(page.locator(".hinted, .hinted-place")).to_have_count(0)


def test_show_me_plays_one_move_and_the_rest_only_when_asked(page):
    table = numbered(page, "freecell", 2)
    hinted_move(table)
    table.button("Show me").click()
    expect(table.button("Play the rest for me")).to_be_visible()
    page.wait_for_timeout(700)
    assert page.locator(".board").get_attribute("data-version") == "1"
    table.button("Play the rest for me").click()
    page.wait_for_selector('.board[data-version="3"]')
    table.button("Stop").click()
    table.settle()
    stopped_at = page.locator(".board").get_attribute("data-version")
    page.wait_for_timeout(700)
    assert page.locator(".board").get_attribute("data-version") == stopped_at


def test_the_review_of_a_loss_is_clicked_through(page):
    number, moves, lost_at = LOSING_FREECELL
    table = numbered(page, "freecell", number)
    for move in moves.split():
        table.make(move)
    table.give_up()
    table.button("Review").click()
    expect(page.locator(".moments")).to_contain_text(f"Move {lost_at}: mistake")
    expect(page.locator("[data-moves]")).to_contain_text(f"{lost_at - 1} of")
    for at in (lost_at, 1, lost_at):
        page.locator(f'nav.line [value="{at}"]').click()
        expect(page.locator("[data-moves]")).to_contain_text(f"{at} of")


def test_an_impossible_deal_says_so_as_it_opens(page):
    table = numbered(page, "freecell", 11982)
    expect(page.locator(".facts")).to_contain_text("This deal is impossible")
    expect(table.remark).to_contain_text("This deal is impossible")


def test_a_hint_and_a_solution_come_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    table = numbered(page, "freecell", 5)
    table.button("Hint").click()
    table.button("Play it").click()
    expect(table.remark).to_contain_text("Moved the")
    page.goto("/solve/")
    page.get_by_label("Deal number").fill("6")
    table.button("Analyse").click()
    expect(page.locator("nav.line")).to_contain_text("Par")
    table.button("Next").click()
    expect(page.locator("[data-moves]")).to_contain_text("1 of")
