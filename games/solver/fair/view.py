"""A position as its player knows it. Nothing else in this package is given the real one."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from games.engine import Card, Kind, Move, Position
from games.engine.piles import STOCK
from games.engine.position import Draft
from games.engine.validation import validate

Moves = tuple[Move, ...]
# Whether moves lead to a position that the player has not been in.
IsNew = Callable[[Moves], bool]


class Choice(NamedTuple):
    moves: Moves  # a move, or a short sequence that stands as one, such as turns of the stock and a play
    chance: float | None  # of winning, from 0 to 1; None where there is no estimate


class View(NamedTuple):
    position: Position  # with the unseen cards put in order
    unseen: tuple[Card, ...]
    knows_stock: bool

    def shows_a_card(self, before: Position, after: Position) -> bool:
        """Whether a move brings an unseen card into view."""
        drawn = len(after.stock) < len(before.stock) and not self.knows_stock
        return drawn or after.face_down != before.face_down


def view_of(position: Position, stock_seen: bool) -> View:
    """Raises InvalidPosition."""
    validate(position)
    rules, draft = position.rules, Draft(position)
    knows_stock = stock_seen or position.redeals != rules.empty.redeals
    hidden = {pile: position.hidden(pile) for pile in rules.index if pile.kind is not Kind.FOUNDATION}
    if knows_stock:
        hidden.pop(STOCK, 0)
    unseen = sorted(card for pile, down in hidden.items() for card in position.cards(pile)[:down])
    rest = iter(unseen)
    for pile, down in hidden.items():
        cards = tuple(islice(rest, down))
        draft[pile] = (cards[::-1] if pile == STOCK else cards) + draft[pile][down:]
    return View(draft.done(), tuple(unseen), knows_stock=not hidden.get(STOCK))
