"""A depth-first search for games in which every move removes a card.

A state is a set of cards and a place in the stock. Turning reaches every later place, so only the earliest
is kept for each set. No state can repeat, so the table may forget one: that costs time, and never a win.
"""

from collections.abc import Callable
from typing import Annotated, TypeVar

from .compiling import inlined, prefetch, template
from .loop import EXHAUSTED, PAUSED, WON, Tables
from .structs import U8, U16

FIRST_SLOTS, MAX_SLOTS = 1 << 9, 1 << 25
PLACE_BITS, NO_BOUND = 8, 0xFFFF


class Step:
    cards: int
    move: U16
    least: U16  # the fewest moves in a win that passes through here
    place: U8
    depth: U8


class DepthFirst(Tables):
    nodes: Annotated[list[Step], 64]  # the path to the newest state
    depth: int
    goal: int  # the cards that must go
    bound: int  # only a win in fewer moves is wanted
    is_begun: int
    height: int
    stored: int
    slot_mask: int
    stack: Annotated[list[Step], 4096]
    slots: Annotated[list[int], MAX_SLOTS]  # a set of cards, then its earliest place


D = TypeVar("D", bound=DepthFirst)


@inlined
def _slot(search: DepthFirst, cards: int) -> int:
    mixed = cards * 0x2545F4914F6CDD1D
    return (mixed ^ mixed >> 32) * 0x5851F42D4C957F2D >> 36 & search.slot_mask


@inlined
def push(search: DepthFirst, cards: int, place: int, move: int, least: int) -> None:
    """Add a state that follows the newest. The last one added is tried first."""
    step = search.stack[search.height]
    step.cards, step.place, step.move, step.least, step.depth = cards, place, move, least, search.depth + 1
    search.height += 1
    prefetch(search.slots, _slot(search, cards))


@inlined
def restart(search: DepthFirst) -> None:
    search.height = search.stored = search.last = 0
    search.depth, search.bound, search.slot_mask, search.is_begun = -1, NO_BOUND, FIRST_SLOTS - 1, 1
    for slot in range(FIRST_SLOTS):
        search.slots[slot] = 0


@inlined
def _double(search: DepthFirst) -> None:
    size = search.slot_mask + 1
    search.slot_mask += size
    for slot in range(size):
        held = search.slots[slot]
        search.slots[slot] = search.slots[slot + size] = 0
        search.slots[_slot(search, held >> PLACE_BITS) & size | slot] = held


@template
def run_depth_first(search: D, states: int, expand: Callable[[D, Step], None]) -> int:
    """Search until there are this many states in all. Run again after a win, it looks for a shorter one."""
    while search.last < states:
        if not search.height:
            return EXHAUSTED
        search.height -= 1
        step = search.stack[search.height]
        slot, held = _slot(search, step.cards), step.cards << PLACE_BITS | step.place
        is_won, known = not step.cards & search.goal, search.slots[slot]
        is_seen = known >> PLACE_BITS == step.cards and known <= held
        if step.least >= search.bound or (is_seen and not is_won):
            continue
        node = search.nodes[step.depth]
        node.cards, node.place, node.move, node.least = step.cards, step.place, step.move, step.least
        search.slots[slot], search.depth = held, step.depth
        search.last += 1
        search.stored += 1
        if is_won:
            search.bound = step.least
            return WON
        if 2 * search.stored > search.slot_mask and search.slot_mask < MAX_SLOTS - 1:
            _double(search)
        expand(search, node)
    return PAUSED
