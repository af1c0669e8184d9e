"""Whether a game has no move left that leads anywhere. It looks at no card that the player has not seen."""

from collections.abc import Iterator

from .moves import apply, make, moves_from, shape
from .piles import FOUNDATION, STOCK, TURN, WASTE, Move
from .position import Happened, Position, Step

# So many ways of moving cards to and fro can be tried without slowing a move.
QUICK = 60


def is_stuck(position: Position, *, stock_seen: bool = True, most: int = QUICK) -> bool | None:
    """Whether every move can be taken back, and so can every move after it.

    None if the cards can be arranged in more than `most` ways. Until the player has seen the whole stock,
    turning it counts as leading somewhere.
    """
    if position.is_won:
        return False
    rules, home = position.rules, sum(map(len, position.of(FOUNDATION)))
    seen, untried = {shape(position)}, [position]
    while untried:
        here = untried.pop()
        if here.can_turn and not (rules.draw and (stock_seen or not here.cards(STOCK))):
            return False
        for source in rules.sources:
            for move in moves_from(here, source):
                step = make(here, move)
                if sum(map(len, step.after.of(FOUNDATION))) > home or not _is_reversible(step):
                    return False
                if (key := shape(step.after)) not in seen:
                    seen.add(key)
                    untried.append(step.after)
        if any(map(_talon_plays, turnings(here))):
            return False
        if len(seen) > most:
            return None
    return True


def turnings(position: Position) -> Iterator[Position]:
    """After each draw of the rest of this pass and one more, which show all that any later pass would."""
    redealt = 0
    while (
        position.rules.draw and position.can_turn and (redealt := redealt + (not position.cards(STOCK))) < 2
    ):
        yield (position := apply(position, TURN))


def turns_in_a_pass(position: Position) -> int | None:
    """Counting the one that turns the waste over. None where the stock does not come round again."""
    draw = position.rules.draw
    return -(-(len(position.stock) + len(position.waste)) // draw) + 1 if draw else None


def _is_reversible(step: Step) -> bool:
    source, target, size = step.move
    if (
        step.after.is_won
        or source in (WASTE, STOCK)
        or any(event.what is not Happened.WENT_HOME for event in step.events)
    ):
        return False
    # A card that goes home is not beyond those that were there at the start, so it undoes a taking back.
    return FOUNDATION in (source.kind, target.kind) or Move(target, source, size) in moves_from(
        step.after, target
    )


def _talon_plays(position: Position) -> bool:
    """Whether the card that a turn has shown can be played, or played on."""
    rules = position.rules
    return any(
        moves_from(position, pile) for pile in (rules.sources if rules.layout.counts_run else (WASTE, STOCK))
    )
