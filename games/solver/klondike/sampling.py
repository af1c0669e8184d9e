"""A brief depth-first search of each sample. It starts in a microsecond, and proves nothing."""

from ..search.cardsets import KINGS, dispensable, other_colour
from ..search.compiling import compiled, count, entry, inlined, signed
from ..search.loop import START, hash_of
from ..search.sampling import keep_names, next_sample
from .moves import (
    REDEALS,
    KlondikeNode,
    KlondikeSearch,
    bare_twins,
    build_node,
    card_of,
    count_draws,
    goes_to_column,
    lay_out,
    list_moves,
    turns_of,
)

SLOTS = 1 << 10


@inlined
def _appeal(search: KlondikeSearch, node: KlondikeNode, move: int) -> int:
    w, card, to_column = search.appeal, card_of(move), goes_to_column(move)
    bit = 1 << card
    if to_column:
        appeal = w.column_rank * (card >> 2) >> 2
    else:
        appeal = (w.home_rank * (card >> 2) >> 2) + w.unsafe * (bit & ~dispensable(node.home) != 0)
    if node.locked & bit:
        depth = count(search.beneath[card].buried)
        waiting = (node.locked | node.talon) & KINGS != 0
        appeal += w.uncovers + w.depth * depth if depth else w.empties + w.empties_for_king * waiting
        return appeal + w.locked_home * (1 - to_column)
    if not node.talon & bit:
        return appeal + w.table_home * (1 - to_column)
    appeal += (w.turn * turns_of(move) >> 2) + w.redeal * (move & REDEALS != 0)
    if not to_column:
        return appeal + w.talon_home + w.frees_home * (bit << 4 & node.face_up != 0)
    held = other_colour(bit >> 4)
    appeal += w.holds_locked * (held & node.locked != 0) + w.holds_talon * (held & node.talon != 0)
    return appeal + w.talon_column + w.twin_shows * (bit & bare_twins(node) != 0)


@compiled
def _is_won(search: KlondikeSearch, states: int) -> bool:
    """The nodes hold the path. The stack holds an appeal, a depth and a move, in 16 bits each."""
    stack, height = search.queues[0].entries, 1
    stack[0] = 1 << 16 | START
    for slot in range(SLOTS):
        search.slots[slot] = 0
    while height and states:
        height -= 1
        depth = stack[height] >> 16 & 0xFFFF
        node = search.nodes[depth]
        if build_node(search, search.nodes[depth - 1], stack[height] & 0xFFFF, node):
            return True
        mixed = hash_of(node.key)
        slot, tag = mixed >> 54 & SLOTS - 1, mixed >> 22 & 0xFFFFFFFF
        if signed(search.slots[slot]) == tag:
            continue
        search.slots[slot], node.parent, floor = tag, depth - 1, height
        states -= 1
        for index in range(list_moves(search, node)):
            move, at = search.moves[index], height
            move |= _appeal(search, node, move) << 32 | depth + 1 << 16
            while at > floor and stack[at - 1] > move:
                stack[at], at = stack[at - 1], at - 1
            stack[at], height = move, height + 1
    return False


@entry
def count_wins(box: list[KlondikeSearch], samples: int, states: int) -> int:
    search, wins = box[0], 0
    keep_names(search.samples)
    count_draws(search)
    for _ in range(samples):
        next_sample(search.samples)
        lay_out(search)
        wins += _is_won(search, states)
    return wins
