"""What can be said of a position without the solver, and without looking at a hidden card."""

from collections.abc import Iterable, Iterator

from .cards import DECK, KING, Card
from .moves import apply, moves_from, shape
from .piles import HOME, STOCK, TURN, WASTE, Kind, Move
from .rules import Position

# With more ways than this of moving cards to and fro, the game is not called stuck.
MOST_REARRANGEMENTS = 60


def is_stuck(position: Position, *, stock_seen: bool = True) -> bool:
    """Whether every move leads nowhere: it can be taken back, and so can every move after it.

    Until the player has seen the whole stock, turning it counts as leading somewhere.
    """
    if position.is_won:
        return False
    rules, home = position.rules, sum(position.foundations)
    seen, untried = {shape(position)}, [position]
    while untried:
        here = untried.pop()
        if here.stock and not stock_seen and here.can_turn:
            return False
        for source in rules.sources():
            for move in moves_from(here, source):
                if move == TURN:
                    continue
                after = apply(here, move)
                if sum(after.foundations) > home or not _is_reversible(here, move, after):
                    return False
                if (key := shape(after)) not in seen:
                    seen.add(key)
                    untried.append(after)
        if len(seen) > MOST_REARRANGEMENTS or any(map(_talon_plays, turnings(here))):
            return False
    return True


def turnings(position: Position) -> Iterator[Position]:
    """After each turn of the rest of this pass and one more, which show all that any later pass would."""
    redealt = 0
    while position.can_turn and (redealt := redealt + (not position.stock)) < 2:
        yield (position := apply(position, TURN))


def turns_in_a_pass(position: Position) -> int:
    """Counting the one that turns the waste over."""
    return -(-(len(position.stock) + len(position.waste)) // position.rules.draw) + 1


def ranked(position: Position, moves: Iterable[Move]) -> list[Move]:
    """One card's moves, the one that a tap would make first."""
    return sorted(moves, key=lambda move: position.rules.preference(position, move) or 0)


def best_move(position: Position, choices: Iterable[Move]) -> Move | None:
    """The move that a tap makes, among those of one card."""
    taps = [move for move in choices if position.rules.preference(position, move) is not None]
    return ranked(position, taps)[0] if taps else None


def needed_at_home(position: Position) -> set[Card]:
    if not position.rules.home_sources:
        return set()
    return {DECK[4 * rank + slot % 4] for slot, rank in enumerate(position.foundations) if rank < KING}


def _is_reversible(before: Position, move: Move, after: Position) -> bool:
    source, target, size = move
    if after.face_down != before.face_down or source.kind in (Kind.WASTE, Kind.STOCK, Kind.PLACE):
        return False
    if target == HOME:
        # Not beyond the cards that were home at the start, so it undoes a taking back.
        return True
    if source.kind is Kind.FOUNDATION:
        return True
    return Move(target, source, size) in moves_from(after, target)


def _talon_plays(position: Position) -> bool:
    """Whether the card that a turn has shown can be played, or played on."""
    if WASTE not in position.rules.piles:
        # The turn has dealt cards onto the table.
        return True
    sources = position.rules.sources() if position.rules.layout.names_cards else (WASTE, STOCK)
    return any(move != TURN for source in sources for move in moves_from(position, source))
