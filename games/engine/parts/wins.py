"""What wins a game."""

from itertools import pairwise
from typing import ClassVar

from ..cards import ACE
from ..piles import COLUMN, FOUNDATION
from ..position import Position, Rules
from ..words import Message, _, ngettext
from .fits import DOWN, SUIT
from .foundations import FinishedRuns
from .group import Part
from .patterns import GapRows


class Win(Part):
    aim: ClassVar[Message]
    to_do: ClassVar[Message] = ngettext("{count} card still to clear", "{count} cards still to clear")

    def left(self, position: Position) -> int:
        """How many cards stand between this position and a win."""
        raise NotImplementedError

    def progress(self, position: Position) -> float:
        return max(1 - self.left(position) / self.left(position.rules.sample_deal), 0)

    def left_to_do(self, position: Position) -> Message:
        return self.to_do.counting(self.left(position))

    def sentence(self, rules: Rules) -> Message:
        return self.aim


class AllHome(Win):
    aim = _("You win by sending every card home.")
    to_do = ngettext("{count} card still to go home", "{count} cards still to go home")

    def left(self, position: Position) -> int:
        return len(position.rules.deck) - sum(map(len, position.of(FOUNDATION)))

    def progress(self, position: Position) -> float:
        """Where runs leave whole, a face-up card on the next of its suit is as good as home."""
        rules, links = position.rules, (DOWN & SUIT).table(position.rules.ranks)
        showing = map(position.face_up, rules.piles_of[COLUMN] if rules.group(FinishedRuns) else ())
        linked = sum(card in links[onto] for cards in showing for onto, card in pairwise(cards))
        return (len(rules.deck) - self.left(position) + linked) / len(rules.deck)


class Cleared(Win):
    """No card is left in the columns or the pattern."""

    stock_too: bool = False

    def left(self, position: Position) -> int:
        on_table = sum(map(len, position.of(position.rules.tableau.kind)))
        return on_table + (self.stock_too and len(position.stock))

    def sentence(self, rules: Rules) -> Message:
        if self.stock_too:
            return _("You win by removing every card, even those that are still to be dealt.")
        return _("You win by clearing all the cards that the deal lays out. The others need not be used.")


class AcesLeft(Win):
    aim = _("You win by removing every card but the aces.")

    def left(self, position: Position) -> int:
        return sum(card.rank != ACE for card in position.rules.deck) - sum(map(len, position.of(FOUNDATION)))


class RowsInOrder(Win):
    aim = _("You win when every row runs from 2 to king in one suit, from its left end.")
    to_do = ngettext("{count} card out of place", "{count} cards out of place")

    def left(self, position: Position) -> int:
        table = position.rules.group(GapRows)
        return len(position.rules.deck) - sum(table.in_order(position) if table else ())

    def progress(self, position: Position) -> float:
        return 1 - self.left(position) / len(position.rules.deck)
