"""Games in which every card is played onto one pile, and only ranks matter.

A state is the set of places left, the rank on the pile, and how far the stock has been turned. Turning until
a card fits and playing it is one move, and of two states that differ only in the stock the earlier will do.
"""

from ...search.compiling import compiled, count, inlined, lowest, signed
from . import talon
from .state import LOST, TURN, GeneralSearch, Node, list_move, trace

# The two words of a state's talon hold these sets of places.
LEFT, FREE = range(2)
# In place of the rank, once nothing more is to be played on it. The move TURN leads there.
ENDED = 13


@compiled
def begin(search: GeneralSearch, node: Node) -> None:
    game, layout = search.game, search.layout
    for rank in range(13):
        search.by_rank[rank] = search.fitting[rank] = search.in_stock[rank] = search.shown_by[rank] = 0
    for place in range(layout.placed):
        search.by_rank[layout.cards[place] >> 2] |= 1 << place
        node.talon[FREE] |= 0 if layout.covers[place] else 1 << place
        search.covered[place] = 0
        for other in range(layout.placed):
            search.covered[place] |= (layout.covers[other] >> place & 1) << other
    for index in range(layout.talon):
        search.in_stock[talon.card_at(search, index) >> 2] |= 1 << index
    for rank in range(13):
        for other in range(13):
            if game.matches[4 * rank] >> 4 * other & 1:
                search.fitting[rank] |= search.by_rank[other]
                search.shown_by[other] |= search.in_stock[rank]
    node.talon[LEFT], node.left = (1 << layout.placed) - 1, layout.placed
    node.drawn, node.phase = 1, talon.card_at(search, 0) >> 2


@compiled
def list_moves(search: GeneralSearch, node: Node) -> None:
    """A move is its place, counted from 1."""
    places = node.talon[FREE]
    if node.phase != ENDED:
        places &= search.fitting[node.phase]
        if node.drawn < search.layout.talon:
            list_move(search, TURN)
    while places:
        if node.phase != ENDED or search.shown_by[search.layout.cards[lowest(places)] >> 2] >> node.drawn:
            list_move(search, lowest(places) + 1)
        places &= places - 1


@compiled
def play(search: GeneralSearch, node: Node, move: int) -> None:
    if move == TURN:
        node.phase = ENDED
        return
    place = move - 1
    rank, beneath = search.layout.cards[place] >> 2, search.covered[place]
    if node.phase == ENDED:
        for _ in range(lowest(search.shown_by[rank] >> node.drawn) + 1):
            node.drawn += 1
            node.spent += 4
            trace(search, TURN, 0)
    trace(search, move, 0)
    node.talon[LEFT] ^= 1 << place
    node.talon[FREE] ^= 1 << place
    node.left -= 1
    # There are no foundations, so this field counts the cards that have lost a cover.
    node.wanted += count(beneath)
    while beneath:
        node.talon[FREE] |= (
            0 if search.layout.covers[lowest(beneath)] & node.talon[LEFT] else beneath & -beneath
        )
        beneath &= beneath - 1
    node.phase = rank if search.fitting[rank] & node.talon[FREE] else ENDED


@inlined
def _left(search: GeneralSearch, node: Node, rank: int) -> int:
    return count(search.by_rank[rank] & node.talon[LEFT])


@inlined
def _holders(search: GeneralSearch, node: Node, rank: int) -> int:
    """How many more times a card of this rank can be on top of the pile."""
    return _left(search, node, rank) + count(search.in_stock[rank] >> node.drawn) + (rank == node.phase)


@inlined
def _shortage(search: GeneralSearch, node: Node) -> int:
    """Each card needs a neighbour to go on, and no two can share one. Counts the ranks with few to spare."""
    ranks, tightness = search.game.ranks, 0
    wraps = search.game.matches[0] >> 4 * (ranks - 1) & 1
    below, same = _holders(search, node, ranks - 1) * wraps, _holders(search, node, signed(0))
    first = same * wraps
    for rank in range(ranks):
        above, needed = (
            _holders(search, node, rank + 1) if rank + 1 < ranks else first,
            _left(search, node, rank),
        )
        spare = below + above - needed
        if spare < 0:
            return LOST
        tightness += max(3 - spare, 0) * (needed > 0)
        below, same = same, min(above, spare)
    return search.weights.tight * tightness


@inlined
def _tightness(search: GeneralSearch, node: Node) -> int:
    """In an odd ring, the cards left fix how often a last chain steps between two ranks, to within one."""
    ranks, steps, tightness, joined, present = search.game.ranks, 0, 0, 0, 0
    for rank in range(ranks):
        steps = 2 * _left(search, node, rank) + (rank == node.phase) - steps
    # `steps` is twice the number between this rank and the one before, give or take one.
    for rank in range(ranks):
        if steps < -1:
            return LOST
        tightness += 4 if steps < 0 else 2 if steps < 2 else signed(steps < 4)
        joined |= (steps > 0) << rank
        present |= (_left(search, node, rank) > 0) << rank
        steps = 4 * _left(search, node, rank) + 2 * (rank == node.phase) - steps
    reached, known = 1 << node.phase, 0
    while reached != known:
        known, down = reached, reached & joined
        reached |= (reached << 1 | reached >> ranks - 1) & joined | down >> 1 | (down & 1) << ranks - 1
    return LOST if present & ~reached else search.weights.tight * tightness


@compiled
def cost_of(search: GeneralSearch, node: Node) -> int:
    w, game, is_last = search.weights, search.game, node.drawn == search.layout.talon
    search.kind = node.talon[LEFT] & ~node.talon[FREE]
    cost = w.talon * signed(node.drawn) - w.free * count(node.talon[FREE]) - w.covering * node.wanted
    cost += w.loose * (node.phase == ENDED)
    if not node.left:
        return cost
    if is_last and node.phase == ENDED:
        return LOST
    if is_last and game.is_ring:
        return cost + _tightness(search, node)
    return cost + _shortage(search, node) if game.is_near else cost
