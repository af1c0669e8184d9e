"""The search loop that every family shares, with its queues and its table of states seen.

The queues hold moves, not states: a state is built, and looked up, only when its move comes to the front.
A move goes to this layer's queue or the next one's. With one layer the search is best-first; with many, and
a limit on the states in each, it is a beam.
"""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from .compiling import inlined, prefetch, signed, template
from .sampling import Samples
from .structs import U16, U32

NODE_BITS, ENTRY_BITS = 22, 24
MAX_STATES, MAX_ENTRIES = 1 << NODE_BITS, 1 << ENTRY_BITS
FIRST_SLOTS, MAX_SLOTS = 1 << 10, 2 * MAX_STATES
# A bucket holds 8 neighbouring costs. Costs beyond the buckets' range share the first or the last.
BUCKETS, ZERO_BUCKET, BUCKET_SHIFT = 4096, 512, 3
MOST_MOVES = 512
# The move that leads from the loaded position, node 0, to the first state.
START = 0xFFFF

PAUSED, WON, EXHAUSTED, GAVE_UP = range(4)


class Node:
    key: Annotated[list[int], 3]  # the whole state, not a hash of it: equal keys mean equal states
    parent: U32
    move: U16
    spent: U16  # the cost of the moves that led here


class Queue:
    size: int
    used: U32
    best: U32  # no bucket before this one holds anything
    buckets: Annotated[list[U32], BUCKETS]
    entries: Annotated[list[int], MAX_ENTRIES]  # the move, its node, and the bucket's next entry


class Tables:
    """What Python sets and reads in any search, whether or not it uses this loop."""

    weights: Any  # each family declares its own
    width: int  # the most states in a layer
    last: U32  # the count of states, which is also the newest node
    samples: Samples
    nodes: Annotated[list[Any], MAX_STATES]  # each family declares its own


class Search(Tables):
    room: int  # how many more this layer may take
    dropped: int  # whether any move was thrown away, so that running out proves nothing
    slot_mask: U32
    turn: U32  # which queue is this layer's
    moves: Annotated[list[int], MOST_MOVES]  # of the node being expanded
    queues: Annotated[list[Queue], 2]
    slots: Annotated[list[U32], MAX_SLOTS]  # the hash table: ten bits of a node's hash, then its number


S = TypeVar("S", bound=Search)


@inlined
def clear(queue: Queue) -> None:
    for bucket in range(signed(queue.best) if queue.size else BUCKETS, BUCKETS):
        queue.buckets[bucket] = 0
    queue.size = queue.used = 0
    queue.best = BUCKETS


@inlined
def list_move(search: Search, listed: int, move: int, is_kept: bool) -> int:
    """Append to `search.moves` if `is_kept`, without a branch. Returns the new length."""
    search.moves[listed & (MOST_MOVES - 1)] = move
    return listed + is_kept


@inlined
def enqueue(queue: Queue, move: int, node: int, cost: int) -> None:
    bucket = min(max((cost >> BUCKET_SHIFT) + ZERO_BUCKET, 0), BUCKETS - 1)
    queue.used += 1
    queue.size += 1
    queue.entries[queue.used] = (move << NODE_BITS | node) << ENTRY_BITS | queue.buckets[bucket]
    queue.buckets[bucket] = queue.used
    queue.best = min(bucket, signed(queue.best))


@inlined
def push(search: Search, move: int, cost: int, later: int) -> None:
    """Queue a move from the newest node; for the next layer if `later` is 1. Ties go to the newest."""
    enqueue(search.queues[(search.turn + later) & 1], move, search.last, cost)


@inlined
def pop(queue: Queue) -> int:
    """Take the cheapest entry: its move, then its node in the last NODE_BITS."""
    bucket = signed(queue.best)
    while not queue.buckets[bucket]:
        bucket += 1
    entry = queue.entries[queue.buckets[bucket]]
    queue.buckets[bucket] = entry & (MAX_ENTRIES - 1)
    queue.best = bucket
    queue.size -= 1
    return entry >> ENTRY_BITS


@inlined
def hash_of(key: list[int]) -> int:
    mixed = key[0] * 0x2545F4914F6CDD1D + key[1]
    mixed = (mixed ^ mixed >> 29) * 0x5851F42D4C957F2D + key[2]
    return (mixed ^ mixed >> 31) * 0x2545F4914F6CDD1D


@inlined
def prefetch_slot(search: Search, key: list[int]) -> None:
    """Start fetching from memory the slot of a state that may soon be looked up."""
    prefetch(search.slots, hash_of(key) >> 40 & search.slot_mask)


@inlined
def insert(search: Search, number: int) -> bool:
    """Enter a node in the table, unless an equal one is there."""
    key = search.nodes[number].key
    mixed = hash_of(key)
    slot, tag = mixed >> 40 & search.slot_mask, mixed >> 30 & 0x3FF
    while search.slots[slot]:
        held = signed(search.slots[slot])
        if held >> NODE_BITS == tag:
            other = search.nodes[held & (MAX_STATES - 1)].key
            if other[0] == key[0] and other[1] == key[1] and other[2] == key[2]:
                return False
        slot = (slot + 1) & search.slot_mask
    search.slots[slot] = tag << NODE_BITS | number
    return True


@inlined
def rehash(search: Search, slots: int) -> None:
    """Make the hash table this size, and fill it with the nodes so far."""
    search.slot_mask = slots - 1
    for slot in range(slots):
        search.slots[slot] = 0
    for number in range(1, search.last + 1):
        insert(search, number)


@template
def run_search(
    search: S,
    states: int,
    build_node: Callable[[S, Any, int, Any], bool],
    expand: Callable[[S, Any], None],
) -> int:
    """Search until there are this many states in all. Set `search.last` to 0 to begin afresh.

    `build_node` fills in the node after a move and says whether it is won. `expand` queues a node's moves.
    """
    if not search.last:
        search.dropped = search.turn = 0
        search.room = search.width
        clear(search.queues[0])
        clear(search.queues[1])
        rehash(search, FIRST_SLOTS)
        push(search, START, 0, 0)
    while search.last < states:
        queue = search.queues[search.turn]
        if not (queue.size and search.room):
            search.dropped |= queue.size
            search.turn ^= 1
            if not search.queues[search.turn].size:
                return GAVE_UP if search.dropped else EXHAUSTED
            clear(queue)
            search.room = search.width
            continue
        taken, number = pop(queue), search.last + 1
        node, parent, move = search.nodes[number], taken & (MAX_STATES - 1), taken >> NODE_BITS
        won = build_node(search, search.nodes[parent], move, node)
        if not insert(search, number):
            continue
        node.parent, node.move = parent, move
        search.last = number
        search.room -= 1
        if won:
            return WON
        entries = max(search.queues[0].used, search.queues[1].used)
        if number == MAX_STATES - 1 or entries >= MAX_ENTRIES - MOST_MOVES:
            return GAVE_UP
        if 2 * number > search.slot_mask:
            rehash(search, min(4 * (search.slot_mask + 1), MAX_SLOTS))
        expand(search, node)
    return PAUSED
