"""A player who never looks ahead. It measures difficulty, and guesses where the solver has run out."""

from collections.abc import Container, Hashable
from random import Random

from games.engine import HOME, TURN, Card, Kind, Move, Position, autoplay, legal_moves
from games.engine.advice import needed_at_home
from games.engine.moves import apply, movable_run, shape

MOST_MOVES = 300
# Up to this much is added to each move's appeal by chance, so that no two games go the same way.
WHIM = 12


def choice(position: Position, seen: Container[Hashable], random: Random) -> Move | None:
    """The most appealing move that leads somewhere new."""
    needed = needed_at_home(position)
    appeals = [(_appeal(position, move, needed), move) for move in legal_moves(position)]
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
    if target == HOME:
        return 100
    if not position.rules.home_sources:
        return _appeal_without_homes(position, move)
    builds = bool(position.cards(target))
    if source.kind is Kind.WASTE:
        return 60 if builds else 30
    if source.kind is Kind.CELL:
        return 60 if builds else 10 * (target.kind is Kind.COLUMN)
    if source.kind is Kind.FOUNDATION:
        return 0
    left, hidden = position.cards(source)[:-size], position.face_down[source.slot]
    depth = next((depth for depth, card in enumerate(reversed(left[hidden:])) if card in needed), None)
    digging = 14 if depth is None else max(44 - 6 * depth, 15)
    if target.kind is Kind.CELL:
        return digging
    if size < len(movable_run(position, source)):
        return 50 * (depth == 0)
    return 45 + digging if builds else (digging + 6) * bool(left)


def _appeal_without_homes(position: Position, move: Move) -> int:
    """In a pattern, the higher cards first. In columns, its own suit, then whatever uncovers a card."""
    rules, (source, target, size) = position.rules, move
    if source.kind is not Kind.COLUMN:
        cleared = [pile for pile in (source, target) if pile.kind is Kind.PLACE]
        return sum(40 - pile.slot // 4 for pile in cleared) or 8
    cards, onto = position.cards(source), position.cards(target)
    if size < len(movable_run(position, source)):
        return 0
    if onto and (cards[-size], onto[-1]) in rules.links:
        return 70
    left, hidden = cards[:-size], position.face_down[source.slot]
    if len(left) > hidden and rules.takes(left, cards[-size]):
        # It lies well already, but a space must be filled before the next row is dealt.
        return 2 * (not onto and bool(position.stock))
    return (50 if len(left) == hidden else 35) if onto else 20 * bool(left)
