"""What the table can tell a player without the solver, and without looking at a hidden card."""

from collections.abc import Iterable

from .cards import Card
from .layout import Figure
from .moves import taker
from .piles import FOUNDATION, Move
from .position import Position


def preference(position: Position, move: Move) -> int | None:
    """The lowest among a card's moves is made by a tap. None for a move that a tap never makes."""
    return taker(position.rules, move).preference(position, move)


def best_move(position: Position, choices: Iterable[Move]) -> Move | None:
    """The move that a tap makes, among those of one card."""
    taps = [(rank, move) for move in choices if (rank := preference(position, move)) is not None]
    return min(taps)[1] if taps else None


def needed_at_home(position: Position) -> set[Card]:
    home, piles = position.rules.home, position.rules.piles_of[FOUNDATION]
    return {card for pile in piles for card in home.wants(position, pile)} if home else set()


def figures(position: Position) -> list[Figure]:
    """What a player needs to know besides the cards, such as the base rank or the redeals left."""
    return [figure for part in position.rules.parts for figure in part.figures(position)]
