"""Cards that go home without being asked: safe autoplay, and finishing a game that is as good as won."""

from collections.abc import Iterator

from .cards import Card
from .piles import HOME, Kind, Move, Pile
from .rules import Position

# Two decks can force a choice between twins; real endings need a handful of tries.
FINISH_TRIES = 500


def playable_home(position: Position) -> Iterator[tuple[Pile, Card]]:
    """Each top card that fits a foundation, with its pile."""
    for source in position.rules.home_sources:
        if (cards := position.cards(source)) and position.foundation_for(cards[-1]):
            yield source, cards[-1]


def autoplay(position: Position, last: Move) -> tuple[Position, list[Move]]:
    """Send every safe card home from the position that `last` led to. Returns the result and the moves."""
    just_taken_back = last.target if last.source.kind is Kind.FOUNDATION else None
    moves: list[Move] = []
    while True:
        safe = [
            (card, source)
            for source, card in playable_home(position)
            if source != just_taken_back and position.rules.is_safe(position, source, card)
        ]
        if not safe:
            return position, moves
        moves.append(Move(min(safe)[1], HOME))
        position = position.rules.apply(position, moves[-1])


def finishing_moves(position: Position) -> list[Move] | None:
    """A win that only sends cards home, if there is one."""
    if position.stock or not position.rules.may_finish(position):
        return None
    seen: set[object] = set()
    untried: list[tuple[Position, list[Move]]] = [(position, [])]
    while untried and len(seen) < FINISH_TRIES:
        position, moves = untried.pop()
        while forced := [(c, pile) for pile, c in playable_home(position) if not _has_rival(position, c)]:
            moves.append(Move(min(forced)[1], HOME))
            position = position.rules.apply(position, moves[-1])
        if position.is_won:
            return moves
        if (state := (position.columns, position.waste, position.cells)) not in seen:
            seen.add(state)
            choices = [Move(source, HOME) for source, _ in playable_home(position)]
            untried += [(position.rules.apply(position, move), [*moves, move]) for move in choices]
    return None


def _has_rival(position: Position, card: Card) -> bool:
    """Whether the card's twin is in play and might need the one foundation that takes them."""
    return min(position.foundations[card.suit :: 4]) < card.rank - 1
