"""Playing at the table as a person does, while the engine follows along to say which card is meant."""

import secrets
import sqlite3
from contextlib import closing
from math import dist

from playwright.sync_api import expect

from games.engine import TURN, autoplay, deal, play, rules_for
from games.engine.advice import best_move
from games.engine.automatic import finishing_moves
from games.engine.catalogue import options_key
from games.engine.moves import landing, moves_from
from games.engine.text import move_text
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
    const turn = document.querySelector("#board button.turn") ?? pile(source);
    return [middle(code ? card : turn), middle(pile(target).lastElementChild)];
}"""


def in_view(position):
    """The face-up cards that the table draws, by pile."""
    rules, piles = position.rules, {}
    for spot in rules.layout.spots:
        faces = position.cards(spot.pile)[position.hidden(spot.pile) :]
        piles[rules.names[spot.pile]] = [card.code for card in faces[-(spot.shown or 0) :]]
    return piles


def lifted(position, move):
    """The card that the hand takes. A pair has a size of 2, but is made by taking one card."""
    return position.cards(move.source)[-1 if position.rules.layout.pairs_go_to else -move.size]


def tapped(position, move):
    """The move that a tap on this move's card makes, if any."""
    others = [each for each in moves_from(position, move.source) if each.size == move.size and each != TURN]
    # Where a click plays a card, it leaves any choice to the player.
    return None if position.rules.layout.one_tap and len(others) > 1 else best_move(position, others)


class TablePage:
    def __init__(self, page, url, position, autoplays=True):
        self.page, self.position, self.autoplays = page, position, autoplays
        self.touched = None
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

    def is_true(self):
        return self.seen() == in_view(self.position)

    def check(self):
        """Every pile on the page is the engine's."""
        self.settle()
        seen, due = self.seen(), in_view(self.position)
        assert seen == due, {name: (seen[name], own) for name, own in due.items() if seen[name] != own}

    def points(self, move):
        """Where to press, and where to let go."""
        rules = self.position.rules
        target = move.source if move == TURN else landing(self.position, move)
        # A card that home will not take is dropped on its first pile.
        target = target if target in rules.spot_of else rules.piles_of[target.kind][0]
        code = "" if move == TURN else lifted(self.position, move).code
        return self.page.evaluate(POINTS, [rules.names[move.source], code, rules.names[target]])

    def tap(self, move):
        """By touch: a tap where that makes the move, two for a pair, and otherwise a drag."""
        screen, (start, end) = self.page.touchscreen, self.points(move)
        if self.touched and dist(start, self.touched) < 60:
            self.page.wait_for_timeout(420)  # or it could be the second half of a double tap
        self.touched = end if move.size == 2 and self.position.rules.layout.pairs_go_to else start
        if move != TURN and self.position.rules.layout.pairs_go_to and move.size == 2:
            screen.tap(*start)
            screen.tap(*end)
        elif move == TURN or tapped(self.position, move) == move:
            screen.tap(*start)
        else:
            session = self.page.context.new_cdp_session(self.page)
            for kind, points in (("Start", [start]), ("Move", [end]), ("End", [])):
                touches = [{"x": x, "y": y} for x, y in points]
                session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
            session.detach()

    def type(self, move):
        # The key t reads a pile aloud.
        self.page.keyboard.type(move_text(move, self.position).lower().replace("t", "10") + "\n")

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

    def give_up(self):
        if not self.button("Give up").is_visible():
            self.button("More").click()
        self.button("Give up").click()
        self.button("Yes, give up").click()

    def open_the_rest(self):
        """What the win screen keeps behind its link."""
        self.page.get_by_text("More about this game").click()

    def expect_win(self):
        expect(self.page.get_by_role("heading", name="You won!")).to_be_visible()


def numbered(page, key="freecell", number=617, **options):
    rules = rules_for(key, **options)
    return TablePage(page, f"/{key}/{number}/?{options_key(rules)}", deal(rules, number))


def query(site, sql, *values):
    with closing(sqlite3.connect(site.data_dir / "cardsite.sqlite3", timeout=30)) as database, database:
        return database.execute(sql, values).fetchall()


def arranged_table(page, site, position, autoplays=True):
    """A table that starts from this position. Its deal goes straight into the site's database."""
    if not autoplays:
        turn_autoplay_off(page)
    slug = secrets.token_hex(10)
    insert = "INSERT INTO games_deal (variant, source, slug, cards, board) VALUES (?, 'custom', ?, '', ?)"
    query(site, insert, position.rules.key, slug, pack(position))
    url = f"/{position.rules.key}/custom/{slug}/?{options_key(position.rules)}"
    return TablePage(page, url, position, autoplays)


def turn_autoplay_off(page):
    page.goto("/settings/")
    with page.expect_response("**/settings/"):
        page.get_by_label("Autoplay").uncheck()
