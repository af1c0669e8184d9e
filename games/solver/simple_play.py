"""A player who never looks ahead. It measures difficulty, and guesses where the solver has run out."""

from collections.abc import Container, Hashable
from dataclasses import replace
from functools import lru_cache
from random import Random

from games.engine import TURN, Card, Kind, Move, Pile, Position, Rules, autoplay
from games.engine.advice import needed_at_home, preference
from games.engine.cards import Cards
from games.engine.moves import apply, every_move, movable_run, shape
from games.engine.parts import ANY
from games.engine.parts.group import TAP_POINTLESS
from games.engine.position import Draft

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
    rules, (source, target, _size) = position.rules, move
    if move == TURN:
        return 1
    if not rules.tableau.is_target():
        return 20 + _buried_by(position, source) + _buried_by(position, target)
    if move.goes_home:
        return 100
    if source.kind is Kind.FOUNDATION or preference(position, move) == TAP_POINTLESS:
        return 0
    if not rules.columns:
        return 70 if _gains(position, move) else 30
    if source.kind is not Kind.COLUMN:
        return _appeal_of_laying_down(position, move)
    return _appeal_of_digging(position, move, needed) if needed else _appeal_of_a_run(position, move)


def _gains(position: Position, move: Move) -> bool:
    return apply(position, move).progress > position.progress


def _buried_by(position: Position, pile: Pile) -> int:
    """Where cards are only cleared away: the longer columns first, and the higher cards of a pattern."""
    if pile.kind is Kind.PLACE:
        return 20 - position.rules.spot_of[pile].y
    return 3 * len(position.cards(pile)) if pile.kind is Kind.COLUMN else 0


def _appeal_of_laying_down(position: Position, move: Move) -> int:
    """From a cell, a reserve or the waste to a column."""
    source, target, _size = move
    onto, columns = position.cards(target), position.rules.columns
    if target.kind is not Kind.COLUMN:
        return 30
    if columns and columns.builds == ANY:
        # Any card goes on any, so all that matters is which goes home sooner.
        waits = _waits(position.rules, position.of(Kind.FOUNDATION), position.base)
        wait = waits.get(position.cards(source)[-1], 0)
        buried = sum(waits.get(card, 0) < wait for card in onto)
        return max(60 - 25 * buried, 5) if onto else 45
    # A card that lies alone in a reserve is in nobody's way.
    if source.kind is Kind.RESERVE and len(position.cards(source)) == 1:
        return 8 * bool(onto)
    return 60 if onto else 10 if source.kind is Kind.CELL else 30


@lru_cache(64)
def _waits(rules: Rules, homes: tuple[Cards, ...], base: int) -> dict[Card, int]:
    """For each card, the fewest that a pile at home must take before it."""
    draft, waits = Draft(replace(rules.empty, base=base)), dict[Card, int]()
    draft.piles[rules.slices[Kind.FOUNDATION]] = homes
    for wait in range(rules.ranks):
        for pile in rules.piles_of[Kind.FOUNDATION]:
            wanted = rules.group_of[pile.kind].wants(draft.done(), pile)
            waits = dict.fromkeys(wanted, wait) | waits
            draft[pile] += wanted[:1]
    return waits


def _appeal_of_digging(position: Position, move: Move, needed: set[Card]) -> int:
    source, target, size = move
    left = position.face_up(source)[:-size]
    depth = next((depth for depth, card in enumerate(reversed(left)) if card in needed), None)
    digging = 14 if depth is None else max(44 - 6 * depth, 15)
    if position.hidden(source):
        digging = max(digging, 30 + position.hidden(source) - 3 * len(left))
    if target.kind is Kind.CELL:
        return digging
    if _lies_well(position, move):
        return 50 * (depth == 0)
    return 45 + digging if position.cards(target) else digging + 6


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
    if _gains(position, move):
        return 70
    onto = position.cards(target)
    if _lies_well(position, move):
        # A space may have to be filled before the next row is dealt.
        return 2 * (not onto and bool(position.stock) and size == len(movable_run(position, source)))
    return 20 if not onto else 50 if size == len(position.face_up(source)) else 35
