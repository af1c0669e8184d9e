"""A walk through every page of the site, each with something to show."""

from playwright.sync_api import expect

from games.engine import rules_for
from games.engine.catalogue import GAMES
from tests.browser.table import TablePage, arranged_table, numbered
from tests.lines import WINS
from tests.positions import arranged


def games(page, _site):
    for key in GAMES:
        numbered(page, key, 2)
        yield key


def tables(page, site):
    table = numbered(page, "klondike", 3, draw=3)
    table.make("sw")
    table.drag(table.read("12"))
    expect(table.remark).to_contain_text("cannot go")
    yield "klondike"
    page.keyboard.press("i")
    expect(page.locator(".hinted").first).to_be_visible(timeout=120_000)
    yield "hint"
    for sheet in ("preferences", "shortcuts", "options", "give-up"):
        page.locator(f'[data-opens="{sheet}"]').click()
        yield sheet
        page.keyboard.press("Escape")
    page.keyboard.press("p")
    expect(table.button("Resume")).to_be_visible()
    yield "paused"
    hand = arranged(rules_for("freecell"), "8S", cells="8C AC AS", fill=True)
    arranged_table(page, site, hand).make("1d")
    yield "dead-mans-hand"


def records(page, _site):
    table = numbered(page, "bakers-game", 2)
    page.keyboard.type(WINS["bakers-game", 2].replace(" ", "") + "\n")
    table.expect_win()
    yield "won"
    game = page.locator(".board").get_attribute("data-url")
    table.open_the_rest()
    table.button("Review").click()
    expect(page.locator(".review strong")).to_be_visible(timeout=120_000)
    yield "review"
    page.goto(game)
    table.open_the_rest()
    page.get_by_role("link", name="Challenge a friend").click()
    yield "challenge"
    page.goto(game)
    table.open_the_rest()
    page.get_by_role("link", name="Watch the replay").click()
    page.wait_for_url("**/replays/*/")
    yield "replay"
    numbered(page).make("2a")
    for path in ("", "games", "leaderboard", "leaderboard/players", "leaderboard/bakers-game/2", "daily"):
        page.goto(f"/{path}/".replace("//", "/"))
        yield path or "lobby"
    page.goto("/bakers-game/progress/")
    yield "progress"
    page.goto("/account/")
    yield "account"
    page.goto("/statistics/")
    yield "player"


def tools(page, _site):
    for path in (
        "klondike/rules/",
        "settings/",
        "decks/?sample=1",
        "pairs/?hand=7s+5h+7d+7c+kc",
        "boards/",
        "export/freecell/number/617/",
        "about/",
        "account/sign-up/",
        "account/sign-in/",
        "account/delete/",
        "analysis/",
    ):
        page.goto(f"/{path}")
        yield path
    page.get_by_label("Deal number").fill("24")
    page.get_by_role("button", name="Analyse").click()
    expect(page.locator('.chips [data-kind="wins"]').first).to_be_visible(timeout=120_000)
    page.locator(".options button:visible").last.click()
    page.get_by_text("Share these moves").click()
    yield "analysis"
    page.goto("/freecell/?cells=9")
    yield "error"


def company(page, _site):
    page.goto("/pyramid/learn/")
    yield "lesson"
    page.goto("/puzzles/")
    page.get_by_role("link", name="Any goal").click()
    page.wait_for_selector("main.table", timeout=300_000)
    yield "puzzle"
    TablePage(page, None, None).give_up()
    expect(page.locator(".verdict")).to_be_visible()
    yield "missed"
    for path in ("puzzles", "races"):
        page.goto(f"/{path}/")
        yield path
    page.get_by_role("button", name="Make a private link").click()
    with page.context.browser.new_context() as other:
        rival = other.new_page()
        rival.goto(page.locator("#link").inner_text())
        rival.get_by_role("button", name="Join the race").click()
        expect(page.get_by_role("button", name="Start the race")).to_be_visible(timeout=120_000)
        yield "room"
        page.get_by_role("button", name="Start the race").click()
        page.wait_for_selector("#rivals")
        yield "race"


def translated(page, stops, codes, size):
    """The address of each stop in each language, in a second tab, since the walk reads English."""
    twin, seen = page.context.new_page(), set()
    twin.set_viewport_size(size)
    for stop in stops:
        page.wait_for_load_state()
        for code in () if page.url in seen else codes:
            twin.set_extra_http_headers({"Accept-Language": code})
            twin.goto(page.url)
            yield stop, code, twin
        seen.add(page.url)
        twin.goto("about:blank")


LEGS = (tables, records, tools, company)
