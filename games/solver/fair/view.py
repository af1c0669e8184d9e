"""A position as its player knows it. Nothing else in this package is given the real one."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from games.engine import Card, Move, Position
from games.engine.piles import STOCK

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
    position.validate()
    rules, columns = position.rules, list(zip(position.columns, position.face_down, strict=True))
    has_redealt = rules.passes is not None and position.redeals != rules.passes - 1
    hidden = 0 if stock_seen or has_redealt else rules.hidden_in(position, STOCK)
    showing = len(position.stock) - hidden
    unseen = sorted([*(card for cards, down in columns for card in cards[:down]), *position.stock[showing:]])
    rest = iter(unseen)
    ordered = position._replace(
        columns=tuple((*islice(rest, down), *cards[down:]) for cards, down in columns),
        stock=(*position.stock[:showing], *rest),
    )
    return View(ordered, tuple(unseen), knows_stock=not hidden)
