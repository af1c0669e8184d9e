"""Proving a dead end without trying its arrangements, of which Spider's can have millions.

A move that can be taken back covers one card and bares another that takes the same cards. So the columns take
the same cards in every arrangement, and each can be dug into by itself, as if all of those had a place.
"""

from games.engine import Card, Kind, Pile, Position
from games.engine.cards import Cards
from games.engine.moves import movable_run
from games.engine.parts import FinishedRuns
from games.engine.position import Draft


def is_surely_stuck(position: Position) -> bool:
    """True only where `is_stuck` would be, given time. For games in which only finished runs go home."""
    rules, columns = position.rules, position.rules.columns
    if not (columns and isinstance(rules.home, FinishedRuns)) or position.can_turn:
        return False
    if not all(position.columns) or any(pile.kind is not Kind.COLUMN for pile in rules.sources):
        return False
    taken = frozenset[Card]().union(*(columns.fitting(position, cards) for cards in position.columns))
    # The cards that can ever move, and each column as it is whenever some have left it.
    loose, stages = set[Card](), [position.face_up(pile) for pile in columns.piles]
    for pile in columns.piles:
        dug = position
        while lifted := _lift(dug, pile, taken):
            cards, dug = lifted
            bared = dug.face_up(pile)
            if not (bared and {cards[0]} <= columns.fitting(dug, bared) <= taken):
                return False
            loose.update(cards)
            stages.append(bared)
    return not any(_could_finish(cards, loose, rules.ranks) for cards in stages)


def _lift(position: Position, pile: Pile, taken: frozenset[Card]) -> tuple[Cards, Position] | None:
    """The fewest cards that can leave the pile, led by one that is taken, and the position without them."""
    for size, card in enumerate(reversed(movable_run(position, pile)), 1):
        if card in taken:
            draft, cards = Draft(position), position.cards(pile)
            draft[pile] = cards[:-size]
            return cards[-size:], draft.done()
    return None


def _could_finish(cards: Cards, loose: set[Card], ranks: int) -> bool:
    """Whether a column ends in the start of a run, and the rest of that run is loose."""
    run = tuple(Card.of(rank, cards[-1].suit) for rank in range(ranks, 0, -1))
    begun = run.index(cards[-1]) + 1
    return cards[-begun:] == run[:begun] and loose.issuperset(run[begun:])
