"""A player who never looks ahead. It measures difficulty, and guesses where the solver has run out."""

from collections.abc import Container, Hashable
from random import Random

from games.engine import TURN, Card, Kind, Move, Position, autoplay
from games.engine.advice import needed_at_home
from games.engine.moves import apply, every_move, movable_run, shape

MOST_MOVES = 300
# Up to this much is added to each move's appeal by chance, so that no two games go the same way.
WHIM = 12


def choice(position: Position, seen: Container[Hashable], random: Random) -> Move | None:
    """The most appealing move that leads somewhere new."""
    needed = needed_at_home(position)
    appeals = [(_appeal(position, move, needed), move) for move in every_move(position)]
    ranked = sorted([(appeal + random.random() * WHIM, move) for appeal, move in appeals if appeal])
    return next((move for _, move in reversed(ranked) if shape(apply(position, move)) not in seen), None)


def play_out(position: Position, random: Random) -> Position:
    """Where one game ends, played with autoplay and without undo."""
    seen = {shape(position)}
    while len(seen) < MOST_MOVES and (move := choice(position, seen, random)):
        position = apply(position, move)
        seen.add(shape(position))
        position, automatic = autoplay(position, move)
        if automatic:
            seen.add(shape(position))
    return position


def _appeal(position: Position, move: Move, needed: set[Card]) -> int:
    """Home, then a build, then digging for a card that is needed, then the stock. 0 for a pointless move."""
    source, target, size = move
    if move == TURN:
        return 1
    if move.goes_home:
        return 100
    if Kind.PLACE in (source.kind, target.kind) or target.kind in (Kind.WASTE, Kind.STOCK):
        # The higher cards of a pattern first, and the longer columns.
        cleared = [pile.slot // 4 for pile in (source, target) if pile.kind is Kind.PLACE]
        return sum(40 - height for height in cleared) or 8 + 3 * len(position.cards(source)) * (
            source.kind is Kind.COLUMN
        )
    builds = bool(position.cards(target))
    if source.kind in (Kind.WASTE, Kind.RESERVE):
        return 60 if builds else 30
    if source.kind is Kind.CELL:
        return 60 if builds else 10 * (target.kind is Kind.COLUMN)
    if source.kind is Kind.FOUNDATION:
        return 0
    if not needed:
        return _appeal_of_a_run(position, move)
    left = position.face_up(source)[:-size]
    depth = next((depth for depth, card in enumerate(reversed(left)) if card in needed), None)
    digging = 14 if depth is None else max(44 - 6 * depth, 15)
    if target.kind is Kind.CELL:
        return digging
    if _lies_well(position, move):
        return 50 * (depth == 0)
    return 45 + digging if builds else (digging + 6) * (size < len(position.cards(source)))


def _lies_well(position: Position, move: Move) -> bool:
    cards, columns = position.face_up(move.source), position.rules.columns
    return bool(
        columns
        and len(cards) > move.size
        and cards[-move.size] in columns.fitting(position, cards[: -move.size])
    )


def _appeal_of_a_run(position: Position, move: Move) -> int:
    """Where no card goes home by itself: a gain, such as its own suit, then whatever uncovers a card."""
    source, target, size = move
    if apply(position, move).progress > position.progress:
        return 70
    onto = position.cards(target)
    if _lies_well(position, move):
        # A space may have to be filled before the next row is dealt.
        return 2 * (not onto and bool(position.stock) and size == len(movable_run(position, source)))
    return (
        (50 if size == len(position.face_up(source)) else 35)
        if onto
        else 20 * (size < len(position.cards(source)))
    )
