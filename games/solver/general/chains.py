"""Games in which every card is played onto one pile, and only ranks matter.

A state is the set of places left, the rank on the pile, and how far the stock has been turned. Turning until
a card fits and playing it is one move, and of two states that differ only in the stock the earlier will do.
"""

from ..search.compiling import compiled, count, inlined, lowest, signed
from . import talon
from .state import TURN, GeneralSearch, Node, list_move, trace

# The two words of a state's talon hold these sets of places.
LEFT, FREE = range(2)
LOST = 1 << 40


@compiled
def begin(search: GeneralSearch, node: Node) -> None:
    game, layout = search.game, search.layout
    for rank in range(13):
        search.by_rank[rank] = search.fitting[rank] = search.shown_by[rank] = 0
    for place in range(layout.placed):
        search.by_rank[layout.cards[place] >> 2] |= 1 << place
        node.talon[FREE] |= 0 if layout.covers[place] else 1 << place
        search.covered[place] = 0
        for other in range(layout.placed):
            search.covered[place] |= (layout.covers[other] >> place & 1) << other
    for rank in range(13):
        for other in range(13):
            search.fitting[rank] |= search.by_rank[other] * (game.matches[4 * rank] >> 4 * other & 1)
        for index in range(layout.talon):
            search.shown_by[rank] |= (game.matches[talon.card_at(search, index)] >> 4 * rank & 1) << index
    node.talon[LEFT], node.left = (1 << layout.placed) - 1, layout.placed
    node.drawn, node.phase = 1, talon.card_at(search, 0) >> 2


@compiled
def list_moves(search: GeneralSearch, node: Node) -> None:
    places = node.talon[FREE]
    while places:
        place = lowest(places)
        if (
            search.fitting[node.phase] >> place & 1
            or search.shown_by[search.layout.cards[place] >> 2] >> node.drawn
        ):
            list_move(search, place + 1)
        places &= places - 1


@compiled
def play(search: GeneralSearch, node: Node, move: int) -> None:
    place = move - 1
    rank, beneath = search.layout.cards[place] >> 2, search.covered[place]
    if not search.fitting[node.phase] >> place & 1:
        for _ in range(lowest(search.shown_by[rank] >> node.drawn) + 1):
            node.drawn += 1
            trace(search, TURN, 0)
    trace(search, move, 0)
    node.talon[LEFT] ^= 1 << place
    node.talon[FREE] ^= 1 << place
    node.phase, node.left = rank, node.left - 1
    node.wanted += count(beneath)
    while beneath:
        node.talon[FREE] |= (
            0 if search.layout.covers[lowest(beneath)] & node.talon[LEFT] else beneath & -beneath
        )
        beneath &= beneath - 1


@inlined
def _ends(search: GeneralSearch, node: Node, rank: int) -> int:
    """How many steps must start or end at a rank, if the last card is of another."""
    return 2 * count(search.by_rank[rank] & node.talon[LEFT]) + (rank == node.phase)


@inlined
def _tightness(search: GeneralSearch, node: Node) -> int:
    """In an odd ring, the cards left fix how often the chain steps between each two ranks, to within one."""
    ranks, steps, tightness, joined, present = search.game.ranks, 0, 0, 0, 0
    for rank in range(ranks):
        steps = _ends(search, node, rank) - steps
    # `steps` is twice the number between this rank and the one before, give or take one.
    for rank in range(ranks):
        if steps < -1:
            return LOST
        tightness += 4 if steps < 0 else 2 if steps < 2 else steps < 4
        joined |= (steps > 0) << rank
        present |= (search.by_rank[rank] & node.talon[LEFT] != 0) << rank
        steps = 2 * _ends(search, node, rank) - steps
    reached, known = 1 << node.phase, 0
    while reached != known:
        known, down = reached, reached & joined
        reached |= (reached << 1 | reached >> ranks - 1) & joined | down >> 1 | (down & 1) << ranks - 1
    return LOST if present & ~reached else search.weights.tight * tightness


@compiled
def cost_of(search: GeneralSearch, node: Node) -> int:
    w, ranks = search.weights, 0
    for rank in range(13):
        ranks += search.by_rank[rank] & node.talon[FREE] != 0
    search.kind = node.talon[LEFT] & ~node.talon[FREE]
    cost = w.talon * signed(node.drawn) - w.free * count(node.talon[FREE]) - w.varied_tops * ranks
    cost -= w.covering * node.wanted
    is_last_chain = search.game.is_ring and node.drawn == search.layout.talon
    return cost + _tightness(search, node) if is_last_chain else cost
