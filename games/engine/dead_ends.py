"""Whether a game has no move left that leads anywhere. It looks at no card that the player has not seen."""

from collections.abc import Hashable, Iterator

from .moves import apply, make, moves_from, shape
from .piles import FOUNDATION, STOCK, TURN, WASTE, Move
from .position import Happened, Position, Step

# So many ways of moving cards to and fro can be tried without slowing a move.
QUICK = 4


def is_stuck(position: Position, *, stock_seen: bool = True, most: int = QUICK) -> bool | None:
    """Whether every move can be taken back, and so can every move after it.

    None if the cards can be arranged in more than `most` ways. Until the player has seen the whole stock,
    turning it counts as leading somewhere.
    """
    if position.is_won:
        return False
    rules, home = position.rules, sum(map(len, position.of(FOUNDATION)))
    seen: set[Hashable] = set()
    # A redeal that is always there, and shuffles nothing, takes back a move after which it deals the same.
    regathers = position.redeals is None and not rules.hides_cards
    untried = [first := _turned(position) if regathers else position]
    while untried:
        here = untried.pop()
        if here.can_turn and not (regathers or (rules.draw and (stock_seen or not here.cards(STOCK)))):
            return False
        reached = [_turned(here)] if regathers else []
        for source in rules.sources:
            for move in moves_from(here, source):
                step = make(here, move)
                if not (_is_reversible(step, home) or (regathers and _turned(step.after) == reached[0])):
                    return False
                reached.append(step.after)
        if any(map(_talon_plays, turnings(here))):
            return False
        seen = seen or {shape(first)}
        new = {key: after for after in reached if (key := shape(after)) not in seen}
        seen.update(new)
        untried += new.values()
        if len(seen) > most:
            return None
    return shape(position) in seen


def _turned(position: Position) -> Position:
    return apply(position, TURN) if position.can_turn else position


def turnings(position: Position) -> Iterator[Position]:
    """After each draw of the rest of this pass and one more, which show all that any later pass would."""
    draws, redealt = position.rules.draw, 0
    while draws and position.can_turn and (redealt := redealt + (not position.cards(STOCK))) < 2:
        yield (position := apply(position, TURN))


def turns_in_a_pass(position: Position) -> int | None:
    """Counting the one that turns the waste over. None where the stock does not come round again."""
    draw = position.rules.draw
    return -(-(len(position.stock) + len(position.waste)) // draw) + 1 if draw else None


def _is_reversible(step: Step, home: int) -> bool:
    """`home` is how many cards were there at the start. Short of that, sending one undoes a taking back."""
    source, target, size = step.move
    if source in (WASTE, STOCK) or any(event.what is not Happened.WENT_HOME for event in step.events):
        return False
    if FOUNDATION in (source.kind, target.kind):
        return sum(map(len, step.after.of(FOUNDATION))) <= home
    return Move(target, source, size) in moves_from(step.after, target) and not step.after.is_won


def _talon_plays(position: Position) -> bool:
    """Whether the card that a turn has shown can be played, or played on."""
    rules = position.rules
    return any(
        moves_from(position, pile) for pile in (rules.sources if rules.layout.counts_run else (WASTE, STOCK))
    )
