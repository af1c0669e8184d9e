"""A player who does anything at any time, while the engine keeps count of what must have been saved."""

from random import Random

from playwright.sync_api import expect

from games.engine import HOME, TURN, Kind, Move, autoplay, legal_moves, play
from games.formats.snapshot import pack
from tests.browser.link import Link
from tests.browser.table import TablePage, in_view, numbered, query, tapped

# A second press at one spot within this many milliseconds is a double click.
DOUBLE = 470


class RandomPlayer:
    def __init__(self, page, site, key, seed):
        self.page, self.site, self.random = page, site, Random(seed)
        self.table, self.link = numbered(page, key, seed), Link(page)
        self.earlier, self.done, self.pressed = [], [], None

    def play(self, rounds):
        """Each round does every kind of thing once, in any order, and then comes to rest."""
        moves = [self.drag, self.tap, self.type, self.click, self.double_click] * 2
        others = [self.undo, self.undo, self.wrong_move, self.reload, self.cut, self.second_tab, self.rest]
        deeds = moves + others + [self.deliver] * 7
        for _ in range(rounds):
            for deed in self.random.sample(deeds, len(deeds)):
                # Some games run out of moves within a few.
                if not legal_moves(self.table.position):
                    self.undo()
                if deed() is not False:
                    self.done.append(deed.__name__)
            self.rest()

    def choice(self, is_wanted=lambda _move: True):
        """A legal move whose cards the page already shows where they are."""
        position, seen = self.table.position, self.table.seen()
        expected, names = in_view(position), position.rules.names

        def is_shown(move):
            piles = [move.source] + [move.target] * (move.target != HOME)
            return move == TURN or all(seen[names[pile]] == expected[names[pile]] for pile in piles)

        moves = [move for move in legal_moves(position) if is_wanted(move) and is_shown(move)]
        return self.random.choice(moves) if moves else None

    def make(self, move, gesture):
        if not move:
            return False
        start = self.table.points(move)[0]
        if self.pressed and abs(start[0] - self.pressed[0]) + abs(start[1] - self.pressed[1]) < 30:
            self.page.wait_for_timeout(DOUBLE)
        self.earlier.append(self.table.position)
        self.table.make(move, gesture, wait=False)
        self.pressed = start
        assert self.link.is_busy, (move, self.done)
        return True

    def drag(self):
        return self.make(self.choice(), self.table.drag)

    def type(self):
        return self.make(self.choice(), self.table.type)

    def tap(self):
        position = self.table.position
        is_pair = lambda move: position.rules.layout.pairs_go_to and move.size == 2  # noqa: E731
        move = self.choice(lambda move: move == TURN or is_pair(move) or tapped(position, move) == move)
        return self.make(move, self.table.tap)

    def click(self):
        layout = self.table.position.rules.layout
        if layout.one_tap:
            position = self.table.position
            return self.make(self.choice(lambda move: not tapped(position, move)), self.table.click)
        self.page.wait_for_timeout(DOUBLE)
        return self.make(self.choice(), self.table.click)

    def double_click(self):
        """It plays one card, and not the one beneath it too."""
        position = self.table.position
        one_tap, home = position.rules.layout.one_tap, position.rules.home
        sent_home = home and home.is_target()

        def is_played(move):
            if one_tap:
                return move.size == 1 and tapped(position, move) == move
            if move.source.kind is Kind.FOUNDATION:
                return False
            return move.target == HOME if sent_home else move.size == 1 and tapped(position, move) == move

        self.rest()
        self.page.wait_for_timeout(DOUBLE)
        press_twice = lambda move: self.page.mouse.dblclick(*self.table.points(move)[0])  # noqa: E731
        return self.make(self.choice(lambda move: move != TURN and is_played(move)), press_twice)

    def undo(self):
        if not self.earlier:
            return False
        self.page.keyboard.press("Control+z")
        self.table.position = self.earlier.pop()
        # What an undo brings back may be shown only with its reply.
        return self.link.deliver_all()

    def wrong_move(self):
        """It is refused with a reason, and changes nothing."""
        self.rest()
        position = self.table.position
        legal = {move[:2] for move in legal_moves(position)}
        tops = [pile for pile in position.rules.piles if pile.kind is Kind.COLUMN and position.cards(pile)]
        wrong = [Move(a, b) for a in tops for b in tops if a != b and (a, b) not in legal]
        if not wrong:
            return False
        self.table.type(self.random.choice(wrong))
        self.link.deliver_all()
        return expect(self.table.remark).to_have_attribute("data-tone", "refusal")

    def deliver(self):
        return self.link.is_busy and self.link.deliver()

    def cut(self):
        if not (self.link.is_busy or self.drag()):
            return False
        return self.link.cut(after_saving=self.random.random() < 0.5)

    def reload(self):
        self.drag()
        self.link.reload(after_saving=self.random.random() < 0.5)

    def second_tab(self):
        """A move there makes this tab's next one stale, which must then be taken back openly."""
        self.rest()
        theirs, mine = self.choice(), self.choice()
        if not theirs:
            return False
        other = TablePage(self.page.context.new_page(), self.page.url, self.table.position)
        other.check()
        other.make(theirs, other.type)
        self.make(mine, self.table.drag)
        other.page.close()
        self.link.deliver_all()
        # A deal or a redeal is shown only with its reply, so nothing of it is taken back.
        was_shown = mine != TURN or (self.earlier[-1].rules.draw and self.earlier[-1].stock)
        words = "1 move was taken back. " * bool(was_shown) + "The game had moved on"
        expect(self.table.remark).to_contain_text(words)
        self.table.position = autoplay(play(self.earlier[-1], theirs), theirs)[0]
        return self.rest()

    def rest(self):
        self.link.deliver_all()
        assert self.table.seen() == in_view(self.table.position), self.done
        url = self.page.locator(".board").get_attribute("data-url")
        stored = query(self.site, "SELECT snapshot FROM games_game WHERE key = ?", url.split("/")[2])
        assert stored == [(pack(self.table.position),)] or not (stored or self.earlier), self.done
