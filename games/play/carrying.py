"""From a card that a player dragged or tapped, perhaps on a page that was behind, to the move meant."""

from typing import NamedTuple

from games.engine import TURN, Card, IllegalMove, Kind, Move, Pile, Position
from games.engine.advice import best_move
from games.engine.moves import moves_from
from games.engine.refusals import NoSuchPile


class Carried(NamedTuple):
    card: Card
    size: int  # the card and those that lay on it; some may have gone home since
    source: Pile
    target: Pile | None  # None for a tap


def move_meant(position: Position, carried: Carried) -> Move | None:
    """None if the card has already gone where it was being sent. Raises IllegalMove."""
    rules, (card, most, source, target) = position.rules, carried
    if source not in rules.piles:
        raise NoSuchPile(rules.name, source)
    in_view = position.cards(source)[rules.hidden_in(position, source) :][-most:]
    if card not in in_view:
        is_home = bool(rules.home_sources) and max(position.foundations[card.suit :: 4]) >= card.rank
        if is_home and (not target or target.kind is Kind.FOUNDATION):
            return None
        raise IllegalMove(f"The {card.name} is no longer in {source.label}.")
    size = len(in_view) - in_view.index(card)
    if target:
        return rules.move_between(position, source, target, size)
    choices = [move for move in moves_from(position, source) if move.size == size and move != TURN]
    if not (best := best_move(position, choices)):
        raise IllegalMove(f"The {card.name} cannot move now.")
    return best
