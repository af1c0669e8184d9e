"""The guided deal, puzzles and the review of a loss: each by touch on a phone, and by keyboard alone."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import deal, legal_moves, play, rules_for
from games.engine.goals import Goal
from games.formats.notation import walk
from games.formats.snapshot import unpack
from games.learn.guide import lesson_number
from tests.browser.table import TablePage, arranged_table, numbered, query
from tests.chromium import PHONE
from tests.coach.test_dead_ends import SPIDER
from tests.lines import WINS

pytestmark = pytest.mark.slow


@pytest.fixture
def site(coached_site):
    return coached_site


class Finger:
    def __init__(self, new_page):
        self.page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)

    def press(self, name):
        self.control(name).tap()

    def control(self, name):
        return self.page.locator("a, button, summary").filter(has_text=name, visible=True).first

    def move(self, table, move):
        table.make(move, table.tap)


class Keys(Finger):
    def __init__(self, new_page):
        self.page = new_page()

    def press(self, name):
        control = self.control(name).element_handle()
        for _ in range(80):
            if control.evaluate("control => control === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {name}.")

    def move(self, table, move):
        table.make(move, table.type)


@pytest.fixture(params=[Finger, Keys])
def player(request, new_page):
    return request.param(new_page)


def test_a_beginner_is_guided_through_a_first_deal(player):
    page = player.page
    page.goto("/klondike/rules/")
    player.press("guided")
    page.wait_for_url("**/learn/")
    page.wait_for_selector("main.scripted")
    rules = rules_for("klondike")
    table, guide = TablePage(page, None, deal(rules, lesson_number(rules))), page.locator(".guide p")
    while move := guide.get_attribute("data-move"):
        expect(page.locator(".hinted").first).to_be_visible()
        player.move(table, move)
    expect(guide).to_contain_text("That is the end of the lesson")
    player.press("Play a new deal")
    expect(page.locator(".guide p")).to_have_count(0)


def test_one_puzzle_is_solved_and_another_missed(player, site):
    page = player.page
    page.goto("/puzzles/")
    player.press("Any goal")
    table, _, answer = puzzle_on(page, site)
    for step in walk(answer, table.position):
        player.move(table, step.move)
    expect(page.locator(".verdict")).to_contain_text("Solved!")
    raised, first = int(page.locator("[data-rating]").inner_text()), page.url

    player.press("Next puzzle")
    page.wait_for_url(lambda url: url != first and "next" not in url)
    table, goal, _ = puzzle_on(page, site)
    while not page.locator(".verdict").count():
        wrong = [move for move in legal_moves(table.position) if not goal.is_met(play(table.position, move))]
        if wrong:
            player.move(table, wrong[0])
        else:
            player.press("Give up the puzzle")
            table.settle()
    expect(page.locator(".verdict")).to_contain_text("Not this time")
    assert int(page.locator("[data-rating]").inner_text()) < raised
    player.press("See the answer")
    page.wait_for_url("**/answer/")
    for step in (1, 2, 3):
        player.press("Next")
        expect(page.locator("[data-moves]")).to_contain_text(f"{step} of {goal.moves}")


def puzzle_on(page, site):
    page.wait_for_url(re.compile(r"/puzzles/\d+/$"), timeout=300_000)
    ((variant, board, goal, answer),) = query(
        site,
        "SELECT d.variant, board, goal_key, answer FROM games_puzzle p JOIN games_deal d ON deal_id = d.id "
        "WHERE p.id = ?",
        page.url.split("/")[-2],
    )
    page.wait_for_selector("main.scripted")
    table = TablePage(page, None, unpack(board, rules_for(variant)), autoplays=False)
    return table, Goal.from_key(goal), answer


def test_a_long_dead_end_is_told_and_the_game_ended_there(new_page, site):
    page = new_page(viewport=PHONE)
    table = arranged_table(page, site, SPIDER)
    table.make(legal_moves(SPIDER)[0], table.drag)
    expect(page.locator(".banner")).to_contain_text("No moves left.", timeout=60_000)
    table.button("End the game").click()
    expect(page.locator(".verdict h2")).to_have_text("No moves left")


def test_a_lost_klondike_game_is_reviewed_and_tried_again(player):
    page = player.page
    table = numbered(page, "klondike", 3)
    for move in WINS["klondike", 3].split()[:5]:
        player.move(table, move)
    if not table.button("Give up").is_visible():
        player.press("More")
    for name in ("Give up", "Yes, give up", "Review"):
        player.press(name)
    expect(page.locator(".graph")).to_contain_text("Your chance of winning")
    expect(page.locator(".notes")).to_contain_text("judged only by the cards that you had seen")
    player.press("Start")
    for step in (1, 2):
        player.press("Next")
        expect(page.locator("[data-moves]")).to_contain_text(f"{step} of")
    reviewed = table.seen()
    page.wait_for_url("**?at=2")
    player.press("Try again")
    expect(page.get_by_role("heading", level=1)).to_contain_text("from move 2")
    page.wait_for_selector("main.scripted")
    assert table.seen() == reviewed
    page.keyboard.type("sw")
    expect(page.locator("[data-moves]")).not_to_have_text("0")
    page.go_back()
    expect(page.locator("[data-moves]")).to_contain_text("2 of")
