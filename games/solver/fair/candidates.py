"""The moves worth judging, each with the position that it leads to."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from games.engine import HOME, TURN, Kind, Move, Position, automatic
from games.engine.dead_ends import turnings
from games.engine.moves import apply, every_move, movable_run, moves_from, shape
from games.engine.piles import STOCK, WASTE

from ..solving import folder_for
from .view import Moves, View


class Candidate(NamedTuple):
    moves: Moves
    after: Position


def is_look_free(view: View) -> bool:
    """Whether the unseen stock can be turned through, and then everything be as it is now."""
    position = view.position
    return not view.knows_stock and position.redeals is None and not len(position.waste) % position.rules.draw


def is_safe(position: Position, move: Move) -> bool:
    """Whether a move sends home a card that nothing needs, such as a king in Pyramid."""
    return move.target == HOME and (bool(position.rules.pairs) or automatic.is_safe(position, move))


def free_moves(view: View) -> list[Moves]:
    """What loses nothing: the safe moves, and then a look through the stock."""
    position = view.position
    look = [(TURN,) * -(-len(position.stock) // position.rules.draw)] if is_look_free(view) else []
    return [*((move,) for move in every_move(position) if is_safe(position, move)), *look]


def only_prepares(position: Position, move: Move, knows_stock: bool) -> bool:
    """Whether a move is worth only as much as the best move after it."""
    source, target, size = move
    if move == TURN:
        return knows_stock and position.rules.empty.redeals != 0 and bool(position.rules.draw)
    if folder_for(position.rules) != "klondike" or target == HOME or source == WASTE:
        return False
    if source.kind is Kind.FOUNDATION or size < len(movable_run(position, source)):
        return True
    return size == len(position.cards(source)) and not position.cards(target)


def _plays(position: Position, knows_stock: bool) -> Iterator[tuple[Moves, Position, Move]]:
    """Each legal play, with the turns of the stock that come first and the position after them."""
    turns_lead_on = only_prepares(position, TURN, knows_stock)
    yield from (((), position, move) for move in every_move(position) if move != TURN or not turns_lead_on)
    sources = [pile for pile in (WASTE, STOCK) if pile in position.rules.sources]
    for turns, turned in enumerate(turnings(position) if turns_lead_on else (), 1):
        for source in sources:
            yield from (
                ((TURN,) * turns, turned, move) for move in moves_from(turned, source) if move != TURN
            )


def _effect(position: Position, move: Move) -> Hashable:
    """Equal for plays of which one is enough: the same cards played later, or to a place just as good."""
    source, target, size = move
    if move == TURN:
        return move
    if position.rules.layout.pairs_go_to:
        return frozenset(position.cards(pile)[-1] for pile in (source, target) if pile != HOME)
    if folder_for(position.rules) == "klondike":
        return position.cards(source)[-size], target.kind
    return shape(apply(position, move))


def candidates(position: Position, knows_stock: bool) -> list[Candidate]:
    found: dict[Hashable, Candidate] = {}
    for turns, turned, move in _plays(position, knows_stock):
        after = apply(turned, move)
        if not only_prepares(turned, move, knows_stock):
            found.setdefault(_effect(turned, move), Candidate((*turns, move), after))
            continue
        for then, before, use in _uses(after, move, knows_stock):
            both = Candidate((move, *then, use), apply(before, use))
            found.setdefault((_effect(turned, move), _effect(before, use)), both)
    now = shape(position)
    return [candidate for candidate in found.values() if shape(candidate.after) != now]


def _uses(position: Position, last: Move, knows_stock: bool) -> Iterator[tuple[Moves, Position, Move]]:
    """The plays onto a card that has just come back from home, or home of one that has just been bared."""
    if last.source.kind is not Kind.FOUNDATION:
        yield from (((), position, move) for move in moves_from(position, last.source) if move.target == HOME)
        return
    for turns, turned, move in _plays(position, knows_stock):
        if move.target == last.target and not only_prepares(turned, move, knows_stock):
            yield turns, turned, move
