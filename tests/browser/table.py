"""Playing at the table as a person does, while the engine follows along to say which card is meant."""

from playwright.sync_api import expect

from games.engine import HOME, TURN, autoplay, play
from games.engine.homing import finishing_moves
from games.formats.notation import read_move, write_move

BOARD_AS_SEEN = """() => Object.fromEntries([...document.querySelectorAll("#board [data-pile]")].map(
    (pile) => [pile.dataset.pile, [...pile.querySelectorAll("[data-card]")].map((card) => card.dataset.card)]
))"""
POINTS = """([source, size, target]) => {
    const pile = (name) => document.querySelector(`[data-pile="${name}"]`);
    const middle = (element) => {
        const box = element.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    };
    return [middle([...pile(source).children].at(-size)), middle(pile(target).lastElementChild)];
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
        return self.page.evaluate(POINTS, [move.source.name, move.size, target])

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

    def type(self, move):
        self.page.keyboard.type(write_move(move, self.position))
        if self.page.locator("#typed input").input_value():
            self.page.keyboard.press("Enter")

    def make(self, move, gesture=None, wait=True):
        move = read_move(move, self.position) if isinstance(move, str) else move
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
