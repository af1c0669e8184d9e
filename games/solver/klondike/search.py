"""The cost of a state of Klondike, and the compiled search."""

from ..search.cardsets import ALL, dispensable, lower_of_suit, next_home, other_colour
from ..search.compiling import count, entry, inlined, lowest, signed
from ..search.loop import prefetch_slot, push, run_search
from ..search.sampling import keep_names
from .moves import (
    UNLIMITED,
    KlondikeNode,
    KlondikeSearch,
    bare_twins,
    build_node,
    count_draws,
    lay_out,
    list_moves,
    placeable_cards,
)


@inlined
def _cost(search: KlondikeSearch, node: KlondikeNode) -> int:
    w, bare, wanted = search.weights, bare_twins(node), next_home(node.home)
    placeable, talon = placeable_cards(search, node, bare), count(node.talon)
    return (
        node.hidden_cost
        + w.move * node.spent
        + w.talon * talon
        + w.away * count(ALL ^ node.home)
        + w.unsafe * count(node.home & ~dispensable(node.home))
        - w.movable * count(node.locked & (placeable | wanted & bare))
        - w.ready * count(wanted & bare & node.face_up)
        - w.bare * count(bare)
        - w.space * (placeable >> 51)
        - w.ahead * (talon - node.waste if node.redeals == UNLIMITED else 0)
        - w.unseen * (0 if node.redeals == UNLIMITED else talon - node.waste)
        - w.redeal * (0 if node.redeals == UNLIMITED else signed(node.redeals))
    )


@inlined
def _expand(search: KlondikeSearch, node: KlondikeNode) -> None:
    for index in range(list_moves(search, node)):
        move, child = search.moves[index], search.scratch
        build_node(search, node, move, child)
        prefetch_slot(search, child.key)
        for_good = child.talon != node.talon or child.locked != node.locked
        push(search, move, _cost(search, child), search.weights.layered & for_good)


@inlined
def _begin(search: KlondikeSearch) -> None:
    w, start = search.weights, search.nodes[0]
    keep_names(search.samples)
    count_draws(search)
    lay_out(search)
    start.hidden_cost = 0
    for card in range(52):
        beneath, holders = search.beneath[card], other_colour(1 << card << 4 & ALL)
        beneath.cost = (
            w.locked
            + w.depth * count(beneath.buried)
            + w.blocks_suit * ((beneath.buried & lower_of_suit(card)) != 0)
            + w.blocks_holder * count(beneath.buried & holders)
            + w.low_beneath * (12 - (lowest(beneath.buried) >> 2) if beneath.buried else 0) // 4
            + w.rank * (card >> 2) // 4
        )
        start.hidden_cost += beneath.cost if search.lockable >> card & 1 else 0


@entry
def advance(box: list[KlondikeSearch], states: int) -> int:
    search = box[0]
    if not search.last:
        _begin(search)
    return run_search(search, states, build_node, _expand)
