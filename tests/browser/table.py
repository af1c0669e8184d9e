"""Playing at the table as a person does, while the engine follows along to say which card is meant."""

import secrets
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from games.engine import HOME, TURN, autoplay, deal, play, rules_for
from games.engine.automatic import finishing_moves
from games.engine.catalogue import options_key
from games.formats.notation import read_move
from games.formats.snapshot import pack

BOARD_AS_SEEN = """() => Object.fromEntries([...document.querySelectorAll("#board [data-pile]")].map(
    (pile) => [pile.dataset.pile, [...pile.querySelectorAll("[data-card]")].map((card) => card.dataset.card)]
))"""
POINTS = """([source, code, target]) => {
    const pile = (name) => document.querySelector(`[data-pile="${name}"]`);
    const middle = (element) => {
        const box = element.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    };
    const card = [...pile(source).children].findLast((each) => each.dataset.card === code);
    return [middle(card ?? pile(source)), middle(pile(target).lastElementChild)];
}"""


class TablePage:
    def __init__(self, page, url, position, autoplays=True):
        self.page, self.position, self.autoplays = page, position, autoplays
        self.remark = page.get_by_role("status")
        if url:
            page.goto(url)

    def card(self, code):
        return self.page.locator(f'#board [data-card="{code}"]')

    def pile(self, name):
        return self.page.locator(f'#board [data-pile="{name}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def seen(self):
        return self.page.evaluate(BOARD_AS_SEEN)

    def settle(self):
        self.page.wait_for_selector("main:not([data-busy])")

    def check(self):
        """The columns and cells on the page are the engine's."""
        self.settle()
        seen, position = self.seen(), self.position
        for pile in position.rules.top_piles[: len(position.columns) + len(position.cells)]:
            down = position.face_down[pile.slot] if pile.kind == "column" else 0
            assert seen[pile.name] == [card.code for card in position.cards(pile)[down:]], pile.name

    def points(self, move):
        """Where to press, and where to let go."""
        target = "hs" if move.target == HOME else move.target.name
        code = "" if move == TURN else self.position.cards(move.source)[-move.size].code
        return self.page.evaluate(POINTS, [move.source.name, code, target])

    def drag(self, move):
        start, end = self.points(move)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        if move != TURN:
            self.page.mouse.move(*end)
        self.page.mouse.up()

    def click(self, move):
        for point in self.points(move)[: 1 if move == TURN else 2]:
            self.page.mouse.click(*point)

    def read(self, move):
        return read_move(move, self.position) if isinstance(move, str) else move

    def make(self, move, gesture=None, wait=True):
        move = self.read(move)
        (gesture or self.drag)(move)
        self.position = play(self.position, move)
        if self.autoplays:
            self.position = autoplay(self.position, move)[0]
        if wait:
            self.settle()

    def play_out(self, moves, gesture=None):
        """Make these moves, pressing Finish as soon as it is due, and expect a win."""
        for move in moves:
            if self.position.is_won:
                break
            if finishing_moves(self.position):
                self.button("Finish").click()
                break
            self.make(move, gesture)
        self.expect_win()

    def expect_win(self):
        expect(self.page.get_by_role("heading", name="You won!")).to_be_visible()


def numbered(page, key="freecell", number=617, **options):
    rules = rules_for(key, **options)
    return TablePage(page, f"/{key}/{number}/?{options_key(rules)}", deal(rules, number))


def arranged_table(page, site, position, autoplays=True):
    """A table that starts from this position. Its deal goes straight into the site's database."""
    if not autoplays:
        turn_autoplay_off(page)
    slug = secrets.token_hex(10)
    with closing(sqlite3.connect(site.data_dir / "cardsite.sqlite3", timeout=30)) as database, database:
        database.execute(
            "INSERT INTO games_deal (variant, source, slug, cards, board) VALUES (?, 'custom', ?, '', ?)",
            (position.rules.key, slug, pack(position)),
        )
    url = f"/{position.rules.key}/custom/{slug}/?{options_key(position.rules)}"
    return TablePage(page, url, position, autoplays)


def turn_autoplay_off(page):
    page.goto("/settings/")
    with page.expect_response("**/settings/"):
        page.get_by_label("Autoplay").uncheck()
