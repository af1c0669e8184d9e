"""The search itself: best-first or, with layers and a limit on the states in each, a beam.

The queues hold moves. A state is built once to be weighed, and again when its move comes to the front.
"""

from ...search.compiling import compiled, entry, highest, inlined, signed, template
from ...search.loop import (
    EXHAUSTED,
    FIRST_SLOTS,
    GAVE_UP,
    MAX_ENTRIES,
    MAX_STATES,
    NODE_BITS,
    PAUSED,
    WON,
    clear,
    enqueue,
    pop,
)
from . import chains, grids, moves, talon
from .blocks import is_blocked
from .carrying import carry, order_matters, send_safe_cards
from .cost import cost_of, visit
from .state import (
    CHAIN,
    HOME,
    KINDS,
    LOST,
    MOST_CARDS,
    MOST_MOVES,
    MOST_NODES,
    MOST_PILES,
    OPEN,
    PILES,
    START,
    TURN,
    GeneralSearch,
    Node,
    mixed,
    parts_of,
)
from .stock import turn
from .weights import BLIND, BY_GAIN, BY_MOVE, BY_STOCK_THEN_GAIN, NEVER

SOON = 8
# Where the first cost of a layer is put in the range of the queue.
FIRST_COST = 16_000
# More piles than one move can build.
SPARE_PILES = 1 << 15


@compiled
def _make(search: GeneralSearch, parent: int, move: int, number: int) -> bool:
    """Fill in the node after a move. Says whether the move could be made."""
    search.nodes[number] = search.nodes[parent]
    node, play = search.nodes[number], search.game.play
    if play == PILES:
        if move == TURN:
            if not turn(search, node):
                return False
        elif move != START:
            source, target, size = parts_of(move)
            carry(search, node, source, target, size)
        send_safe_cards(search, node)
    elif move != START and play == CHAIN:
        chains.play(search, node, move)
    elif move != START:
        grids.play(search, node, move)
    return True


@inlined
def _words(search: GeneralSearch) -> int:
    """How many of a node's piles are in use."""
    play = search.game.play
    return search.game.slots + 1 if play == PILES else 0 if play == CHAIN else search.layout.placed + 3 >> 2


@inlined
def _in_order(search: GeneralSearch, node: Node) -> int:
    """How many of those, from the first, cannot change places."""
    if search.game.play != PILES:
        return _words(search)
    return search.game.columns if order_matters(search, node) else 0


@inlined
def _hash(search: GeneralSearch, node: Node) -> int:
    total, ordered = mixed(node.homes + mixed(node.talon[0])) + node.talon[1], _in_order(search, node)
    for slot in range(_words(search)):
        total += mixed(node.piles[slot] + (slot << 32 if slot < ordered else 0))
    return mixed(total + (node.phase << 8) + node.redeals) >> 32 & 0xFFFFFFFF


@inlined
def _is_as_good(search: GeneralSearch, known: Node, node: Node) -> bool:
    """Whether two states are equal, but for the order of piles that can change places."""
    if known.hash != node.hash or known.homes != node.homes or known.phase != node.phase:
        return False
    if known.talon[0] != node.talon[0] or known.talon[1] != node.talon[1] or known.redeals != node.redeals:
        return False
    if search.game.play == CHAIN:
        return known.drawn <= node.drawn
    words, ordered = _words(search), _in_order(search, node)
    for slot in range(words):
        pile, surplus = node.piles[slot], 0
        if pile != known.piles[slot]:
            for other in range(ordered, words):
                surplus += signed(node.piles[other] == pile) - signed(known.piles[other] == pile)
            if surplus or slot < ordered:
                return False
    return True


@compiled
def _insert(search: GeneralSearch, number: int) -> bool:
    """Enter a node in the table, unless one as good is there. A slot holds a number and bits of its hash."""
    node = search.nodes[number]
    slot, tag = node.hash & search.slot_mask, node.hash >> NODE_BITS
    while search.slots[slot]:
        held = signed(search.slots[slot])
        if held >> NODE_BITS == tag and _is_as_good(search, search.nodes[held & (MAX_STATES - 1)], node):
            return False
        slot = (slot + 1) & search.slot_mask
    search.slots[slot] = tag << NODE_BITS | number
    return True


@compiled
def _rehash(search: GeneralSearch, slots: int) -> None:
    search.slot_mask = slots - 1
    for slot in range(slots):
        search.slots[slot] = 0
    for number in range(1, search.last + 1):
        _insert(search, signed(number))


@compiled
def _weigh(search: GeneralSearch, node: Node) -> int:
    if search.game.play == PILES:
        return cost_of(search, node)
    return chains.cost_of(search, node) if search.game.play == CHAIN else grids.cost_of(search, node)


@inlined
def _visits(search: GeneralSearch, more: int) -> int:
    """How many states of the kind last weighed this layer has had, counting `more`."""
    index = mixed(search.kind) >> 40 & (KINDS - 1)
    search.kinds[index] = max(search.kinds[index], search.stamp) + more
    return search.kinds[index] - search.stamp


@inlined
def _unseen(search: GeneralSearch, node: Node) -> int:
    """Changes when a face-down card turns up, or an open stock is played from."""
    cards = node.talon[0] + node.talon[1] if search.game.stock == OPEN else 0
    for slot in range(search.game.slots):
        cards += search.piles[node.piles[slot]].hidden
    return cards


@inlined
def _is_later(search: GeneralSearch, node: Node, move: int, child: Node) -> bool:
    layered, waste = search.weights.layered, search.game.slots
    if layered in (NEVER, BY_MOVE):
        return layered == BY_MOVE
    if layered == BLIND:
        return move == TURN or _unseen(search, child) != _unseen(search, node)
    is_gain = child.left < node.left
    if search.game.stock == OPEN:
        return is_gain or child.talon[0] + child.talon[1] != node.talon[0] + node.talon[1]
    if layered == BY_GAIN or move == TURN:
        return is_gain or layered != BY_GAIN
    if layered != BY_STOCK_THEN_GAIN or node.drawn < search.layout.talon or node.redeals:
        return False
    if search.game.play == PILES and search.piles[node.piles[waste]].height:
        return child.piles[waste] != node.piles[waste]
    return is_gain


@template
def _expand(search: GeneralSearch, number: int) -> None:
    w, game, node, child = search.weights, search.game, search.nodes[number], search.nodes[number + 1]
    search.listed = 0
    if w.layered == BLIND and search.layer > 1:
        return
    if game.play == PILES:
        if w.foresight and game.shows_blocks and is_blocked(search, node):
            return
        visit(search, node)
        moves.list_moves(search, node)
    elif game.play == CHAIN:
        chains.list_moves(search, node)
    else:
        grids.list_moves(search, node)
    standing = _weigh(search, node) + w.card * node.left
    visits = _visits(search, 1)
    for index in range(search.listed):
        move = search.moves[index]
        if index >= MOST_MOVES - 64 or search.piles_used > MOST_PILES - SPARE_PILES:
            search.dropped = 1
            return
        if not _make(search, number, move, number + 1):
            continue
        cost = _weigh(search, child) + w.card * child.left
        cost = standing + w.blind_turn if w.layered == BLIND and move == TURN else cost
        cost += w.move * child.spent >> 2
        if cost > LOST >> 1:
            continue
        is_won = child.left == game.goal
        later = not is_won and _is_later(search, node, move, child)
        # Otherwise a layer fills with small variations on one good state.
        cost += w.crowding * highest(visits if later else _visits(search, 0) + 1)
        side = (search.turn + later) & 1
        if not search.queues[side].used:
            search.offsets[side] = FIRST_COST - cost
        enqueue(search.queues[side], move, number, -FIRST_COST if is_won else cost + search.offsets[side])


@compiled
def _begin(search: GeneralSearch) -> None:
    layout, node = search.layout, search.nodes[0]
    search.to_come[layout.talon] = search.soon[layout.talon] = 0
    for index in range(layout.talon - 1, -1, -1):
        search.to_come[index], search.soon[index] = (
            search.to_come[index + 1] | 1 << talon.card_at(search, index),
            0,
        )
        for near in range(index, min(index + SOON, layout.talon)):
            search.soon[index] |= 1 << talon.card_at(search, near)
    for slot in range(HOME):
        node.piles[slot] = 0
    node.talon[0] = node.talon[1] = node.homes = node.wanted = node.drawn = node.phase = 0
    node.redeals, search.piles_used = layout.redeals, 0
    if search.game.play == PILES:
        moves.begin(search, node)
    elif search.game.play == CHAIN:
        chains.begin(search, node)
    else:
        grids.begin(search, node)
    search.dropped = search.turn = search.layer = 0
    clear(search.queues[0])
    clear(search.queues[1])
    _rehash(search, signed(FIRST_SLOTS))
    enqueue(search.queues[1], TURN if search.turns_first else START, 0, 0)


@template
def _search_on(search: GeneralSearch, states: int) -> int:
    """Search until there are this many states in all. Set `search.last` to 0 to begin afresh."""
    if not search.last:
        _begin(search)
    while search.last < states:
        queue = search.queues[search.turn]
        if not (queue.size and search.room):
            search.dropped |= queue.size
            search.turn ^= 1
            if not search.queues[search.turn].size:
                return GAVE_UP if search.dropped else EXHAUSTED
            clear(queue)
            search.room, search.layer = search.width, search.layer + 1 & 0xFFFF
            search.layer_start = search.last + 1
            search.stamp += MOST_NODES
            continue
        taken, number = pop(queue), search.last + 1
        parent, move, node = taken & (MAX_STATES - 1), taken >> NODE_BITS, search.nodes[number]
        _make(search, parent, move, number)
        node.hash = _hash(search, node)
        if not _insert(search, number):
            continue
        node.parent, node.move, search.last = parent, move, number
        if node.left == search.game.goal:
            return WON
        search.room -= 1
        if (
            number == MOST_NODES - 2
            or max(queue.used, search.queues[1 - search.turn].used) > MAX_ENTRIES - MOST_MOVES
        ):
            return GAVE_UP
        if 2 * number > search.slot_mask:
            _rehash(search, min(4 * (search.slot_mask + 1), MAX_STATES))
        if number == 1:
            search.offsets[1] = FIRST_COST - _weigh(search, node) - search.weights.card * node.left
        _expand(search, number)
    return PAUSED


@inlined
def _random_below(search: GeneralSearch, limit: int) -> int:
    search.seed = search.seed * 6364136223846793005 + 1442695040888963407
    return (search.seed >> 32 & 0xFFFFFFFF) * limit >> 32


@compiled
def next_sample(search: GeneralSearch) -> None:
    """Shuffle the unseen cards among their places, and the orders of the redeals."""
    cards, orders = search.layout.cards, search.layout.orders
    for index in range(1, search.unseen_size):
        one, other = search.unseen[index], search.unseen[_random_below(search, index + 1)]
        cards[one], cards[other] = cards[other], cards[one]
    for start in range(0, MOST_CARDS * search.layout.redeals if search.layout.order_size else 0, MOST_CARDS):
        for index in range(1, search.layout.order_size):
            swap = start + _random_below(search, index + 1)
            orders[start + index], orders[swap] = orders[swap], orders[start + index]


ADVANCE, TRACE, SAMPLE = range(3)


@entry
def run(box: list[GeneralSearch], task: int, states: int, samples: int) -> int:
    """ADVANCE searches on. TRACE notes the steps from node `states`'s parent. SAMPLE counts wins.

    They share an entry because each entry holds its own copy of all that it calls.
    """
    search, wins, outcome = box[0], 0, PAUSED
    if task == TRACE:
        node, search.is_tracing, search.traced = search.nodes[states], 1, 0
        _make(search, signed(node.parent), signed(node.move), search.last + 1)
        search.is_tracing = 0
        return search.traced
    for _ in range(samples if task == SAMPLE else 1):
        if task == SAMPLE:
            next_sample(search)
            search.last = 0
        outcome = _search_on(search, states)
        wins += outcome == WON
    return wins if task == SAMPLE else outcome
