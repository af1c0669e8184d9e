"""What can be said of a position without a search."""

from collections.abc import Iterable

from .cards import KING, Card
from .moves import apply, moves_from
from .piles import HOME, TURN, WASTE, Kind, Move
from .position import Position


def is_stuck(position: Position) -> bool:
    """Whether no move changes anything, however often the stock is turned."""
    if position.is_won:
        return False
    for source in position.rules.sources():
        if not all(_only_relabels(position, move) for move in moves_from(position, source)):
            return False
    # The rest of this pass, then one whole pass, show every card that any later pass would.
    redealt = 0
    while position.can_turn and (redealt := redealt + (not position.stock)) < 2:
        position = apply(position, TURN)
        if any(moves_from(position, WASTE)):
            return False
    return True


def best_move(position: Position, choices: Iterable[Move]) -> Move:
    """Among the moves of one card: a safe move home, then a build, then home, then a space, then a cell."""

    def preference(move: Move) -> int:
        if move.target == HOME:
            return 0 if position.rules.is_safe(position, move.source, position.cards(move.source)[-1]) else 2
        if _only_relabels(position, move):
            return 5
        if move.target.kind is Kind.COLUMN:
            return 1 if position.columns[move.target.slot] else 3
        return 4

    return min(choices, key=preference)


def needed_at_home(position: Position) -> set[Card]:
    return {Card.of(rank + 1, slot % 4) for slot, rank in enumerate(position.foundations) if rank < KING}


def _only_relabels(position: Position, move: Move) -> bool:
    """Whether a pile merely changes places with an empty one of its kind."""
    return (
        move.source.kind is move.target.kind
        and not position.cards(move.target)
        and move.size == len(position.cards(move.source))
    )
