"""Moves in any position. Each function asks the position's own rules."""

from collections.abc import Hashable, Iterator

from .cards import Card
from .piles import Move, Pile
from .rules import Position


def legal_moves(position: Position) -> list[Move]:
    """Every legal move. A move to a foundation has the target HOME."""
    return position.rules.legal_moves(position)


def play(position: Position, move: Move) -> Position:
    """The position after one move, with no autoplay. Raises IllegalMove."""
    return position.rules.play(position, move)


def apply(position: Position, move: Move) -> Position:
    """As `play`, for a move that is known to be legal."""
    return position.rules.apply(position, move)


def moves_from(position: Position, source: Pile) -> Iterator[Move]:
    return position.rules.moves_from(position, source)


def movable_run(position: Position, source: Pile) -> tuple[Card, ...]:
    return position.rules.movable_run(position, source)


def shape(position: Position) -> Hashable:
    return position.rules.shape(position)
