"""Which moves are legal, and what they do. A move is legal if and only if `moves_from` yields it."""

from collections.abc import Iterator
from typing import TypeVar

from . import refusals
from .cards import Card
from .piles import CELLS, COLUMNS, HOME, STOCK, TURN, WASTE, Kind, Move, Pile
from .position import Position

T = TypeVar("T")


def legal_moves(position: Position) -> list[Move]:
    """Every legal move. A move to a foundation has the target HOME."""
    return [move for source in (*position.rules.sources(), STOCK) for move in moves_from(position, source)]


def play(position: Position, move: Move) -> Position:
    """The position after one move, with no autoplay. Raises IllegalMove."""
    if move.target.kind is Kind.FOUNDATION:
        move = Move(move.source, HOME, move.size)
    playable = move.source in position.rules.sources() or move.source == STOCK
    if not (playable and move in moves_from(position, move.source)):
        raise _refusal(position, move)
    return apply(position, move)


def movable_run(position: Position, source: Pile) -> tuple[Card, ...]:
    """The cards on top of a pile that hold together, however little room there is to move them."""
    cards = position.cards(source)
    if source.kind is not Kind.COLUMN or not cards:
        return cards[-1:]
    builds, floor, start = position.rules.builds, position.face_down[source.slot], len(cards) - 1
    while start > floor and (cards[start], cards[start - 1]) in builds:
        start -= 1
    return cards[start:]


def moves_from(position: Position, source: Pile) -> Iterator[Move]:
    if source == STOCK:
        if position.can_turn:
            yield TURN
        return
    run, rules = movable_run(position, source), position.rules
    if not run:
        return
    if source.kind is not Kind.FOUNDATION and position.foundation_for(run[-1]):
        yield Move(source, HOME)
    for target, column in zip(COLUMNS, position.columns, strict=False):
        # Onto a card, the ranks decide how much of the run moves.
        for size in (column[-1].rank - run[-1].rank,) if column else range(1, len(run) + 1):
            if (
                0 < size <= len(run)
                and rules.takes(column, run[-size])
                and (size == 1 or size <= (rules.run_limit(position, into_space=not column) or size))
            ):
                yield Move(source, target, size)
    for target, card in zip(CELLS, position.cells, strict=False):
        if card is None:
            yield Move(source, target)


def apply(position: Position, move: Move) -> Position:
    """Make a move that is known to be legal."""
    rules, columns, face_down, cells, foundations, stock, waste, redeals = position
    source, target, size = move
    if source == STOCK:
        if stock:
            return position._replace(stock=stock[rules.draw :], waste=waste + stock[: rules.draw])
        return position._replace(stock=waste, waste=(), redeals=None if redeals is None else redeals - 1)

    cards = position.cards(source)
    left, moved = cards[:-size], cards[-size:]
    if source.kind is Kind.COLUMN:
        columns = _with(columns, source.slot, left)
        if left and face_down[source.slot] == len(left):
            face_down = _with(face_down, source.slot, len(left) - 1)
    elif source.kind is Kind.CELL:
        cells = _with(cells, source.slot, None)
    elif source.kind is Kind.FOUNDATION:
        foundations = _with(foundations, source.slot, len(left))
    else:
        waste = left

    if target.kind is Kind.COLUMN:
        columns = _with(columns, target.slot, columns[target.slot] + moved)
    elif target.kind is Kind.CELL:
        cells = _with(cells, target.slot, moved[0])
    elif home := position.foundation_for(moved[0]):
        foundations = _with(foundations, home.slot, moved[0].rank)
    return Position(rules, columns, face_down, cells, foundations, stock, waste, redeals)


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _refusal(position: Position, move: Move) -> refusals.IllegalMove:
    """The reason for a move that `moves_from` does not yield."""
    rules, (source, target, size) = position.rules, move
    for pile in (source, target):
        if pile not in rules.piles and pile != HOME:
            return refusals.NoSuchPile(rules, pile)
    if move == TURN:
        return refusals.StockSpent(position)
    if source in (target, HOME) or source.kind is target.kind is Kind.FOUNDATION:
        return refusals.GoesNowhere()
    if source == STOCK or target in (STOCK, WASTE):
        return refusals.StockAndWasteOnly()
    if source not in rules.sources():
        return refusals.StaysHome(rules)
    cards = position.cards(source)
    face_up = len(cards) - (position.face_down[source.slot] if source.kind is Kind.COLUMN else 0)
    if size > 1 and not source.kind is target.kind is Kind.COLUMN:
        return refusals.OneAtATime()
    if not 0 < size <= face_up:
        return refusals.TooFewCards(source, face_up)
    card = cards[-size]
    if size > len(movable_run(position, source)):
        return refusals.NotARun(card, rules.build)
    if target == HOME:
        return refusals.NotNextAtHome(position, card)
    held = position.cards(target)
    if target.kind is Kind.CELL:
        return refusals.CellTaken(target, held[0])
    if not rules.takes(held, card):
        return refusals.DoesNotBuild(card, held[-1], rules.build) if held else refusals.KingsOnly()
    limit = rules.run_limit(position, into_space=not held) or size
    return refusals.RunTooLong(position, limit, into_space=not held)
