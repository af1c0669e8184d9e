"""A position as its player knows it. Nothing else in this package is given the real one."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from games.engine import Card, Kind, Move, Pile, Position
from games.engine.piles import STOCK
from games.engine.position import Draft
from games.engine.validation import validate

Moves = tuple[Move, ...]
# Whether moves lead to a position that the player has not been in.
IsNew = Callable[[Moves], bool]


class Choice(NamedTuple):
    moves: Moves  # a move, or a sequence that stands as one, such as turns of the stock and a play
    chance: float | None  # of winning, from 0 to 1; None where there is no estimate


class View(NamedTuple):
    position: Position  # with the unseen cards, and the shuffles of its redeals, put in order
    unseen: tuple[Card, ...]
    knows_stock: bool

    @property
    def unknowns(self) -> int:
        """How many cards are unseen, counting a deck for each shuffle to come."""
        return len(self.unseen) + sum(map(len, self.position.orders))

    def shows_a_card(self, after: Position) -> bool:
        """Whether something unseen has come into view in a later position."""
        before = self.position
        drawn = not self.knows_stock and len(after.cards(STOCK)) < len(before.cards(STOCK))
        return drawn or after.face_down != before.face_down or after.orders != before.orders


def hidden_in(position: Position, stock_seen: bool) -> dict[Pile, int]:
    """How many cards of each pile the player has not seen. A second pass implies a seen stock."""
    rules = position.rules
    knows_stock = stock_seen or position.redeals != rules.empty.redeals
    return {
        pile: down
        for pile in rules.index
        if pile.kind is not Kind.FOUNDATION
        and not (knows_stock and pile == STOCK)
        and (down := position.hidden(pile))
    }


def view_of(position: Position, stock_seen: bool) -> View:
    """Raises InvalidPosition."""
    validate(position)
    draft, hidden = Draft(position), hidden_in(position, stock_seen)
    unseen = sorted(card for pile, down in hidden.items() for card in position.cards(pile)[:down])
    rest = iter(unseen)
    for pile, down in hidden.items():
        cards = tuple(islice(rest, down))
        draft[pile] = (cards[::-1] if pile == STOCK else cards) + draft[pile][down:]
    draft.orders = tuple(tuple(sorted(order)) for order in position.orders)
    return View(draft.done(), tuple(unseen), knows_stock=STOCK not in hidden)
