"""What wins a game."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..cards import ACE
from ..piles import FOUNDATION
from ..position import Position
from ..words import Message, _, ngettext
from .patterns import GapRows

if TYPE_CHECKING:
    from ..rules import Rules


@dataclass(frozen=True)
class Win:
    def left(self, position: Position) -> int:
        """How many cards stand between this position and a win."""
        raise NotImplementedError

    def total(self, rules: Rules) -> int:
        return self.left(rules.sample_deal)

    def progress(self, position: Position) -> float:
        total = self.total(position.rules)
        return max(total - self.left(position), 0) / total

    def left_to_do(self, position: Position) -> Message:
        return ngettext("{count} card still to clear", "{count} cards still to clear", self.left(position))

    def sentence(self, rules: Rules) -> Message:
        raise NotImplementedError


@dataclass(frozen=True)
class AllHome(Win):
    def left(self, position: Position) -> int:
        return len(position.rules.deck) - sum(map(len, position.of(FOUNDATION)))

    def progress(self, position: Position) -> float:
        home = position.rules.home
        return home.progress(position) / len(position.rules.deck) if home else 0

    def left_to_do(self, position: Position) -> Message:
        home = position.rules.home
        return home.left_to_do(self.left(position), position.rules) if home else super().left_to_do(position)

    def sentence(self, rules: Rules) -> Message:
        return ngettext(
            "You win by sending {count} card home.",
            "You win by sending all {count} cards home.",
            len(rules.deck),
        )


@dataclass(frozen=True)
class Cleared(Win):
    """No card is left in the columns or the pattern."""

    stock_too: bool = False

    def left(self, position: Position) -> int:
        return sum(map(len, position.of(position.rules.tableau.kind))) + (
            self.stock_too and len(position.stock)
        )

    def sentence(self, rules: Rules) -> Message:
        if self.stock_too:
            return _("You win by removing every card, even those that are still to be dealt.")
        return _("You win by clearing all the cards that the deal lays out. The others need not be used.")


@dataclass(frozen=True)
class AcesLeft(Win):
    def left(self, position: Position) -> int:
        return sum(card.rank != ACE for card in position.rules.deck) - sum(map(len, position.of(FOUNDATION)))

    def sentence(self, rules: Rules) -> Message:
        return _("You win by removing every card but the aces.")


@dataclass(frozen=True)
class RowsInOrder(Win):
    def left(self, position: Position) -> int:
        table = position.rules.group(GapRows)
        return len(position.rules.deck) - sum(table.in_order(position) if table else ())

    def total(self, rules: Rules) -> int:
        return len(rules.deck)

    def left_to_do(self, position: Position) -> Message:
        return ngettext(
            "{count} card still out of place", "{count} cards still out of place", self.left(position)
        )

    def sentence(self, rules: Rules) -> Message:
        return _("You win when every row runs from 2 to king in one suit, from its left end.")
