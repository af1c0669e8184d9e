"""From a card that a player dragged or tapped, perhaps on a page that was behind, to the move meant."""

from typing import NamedTuple

from games.engine import Card, IllegalMove, Kind, Move, Position
from games.engine.advice import best_move
from games.engine.moves import move_between, moves_from, no_such_pile
from games.engine.words import _


class Carried(NamedTuple):
    card: Card
    size: int  # the card and those that lay on it; some may have gone home since
    source: str  # a pile's name
    target: str  # empty for a tap


def move_meant(position: Position, carried: Carried) -> Move | None:
    """None if the card has already gone where it was being sent. Raises IllegalMove."""
    rules, card = position.rules, carried.card
    source, target = rules.named.get(carried.source), rules.named.get(carried.target)
    if not source or source not in rules.spot_of or (carried.target and not target):
        raise no_such_pile(rules)
    in_view = position.face_up(source)[-carried.size :]
    if card not in in_view:
        is_home = any(card in cards for cards in position.of(Kind.FOUNDATION))
        if is_home and (not target or target.kind is Kind.FOUNDATION):
            return None
        raise IllegalMove(_("{card} is no longer in {pile}.", card=card.phrase, pile=rules.phrase(source)))
    size = len(in_view) - in_view.index(card)
    if target:
        return move_between(position, source, target, size)
    if not (
        best := best_move(position, (move for move in moves_from(position, source) if move.size == size))
    ):
        raise IllegalMove(_("{card} cannot move now.", card=card.phrase))
    return best
