"""Klondike's states and moves, without regard to which of two twins a card lies on.

Twins have the same rank and colour, and a run can always cross from one to the other. So the face-up cards
are just a set. The first of a column's is `locked`: moving it uncovers something, and cannot be undone. The
stock and waste are one list, the talon, and one move turns to a card and plays it.
"""

from typing import Annotated

from ..search.cardsets import (
    ALL,
    KINGS,
    dispensable,
    lower_of_suit,
    next_home,
    other_colour,
    outnumbering,
    twins,
)
from ..search.compiling import compiled, count, inlined, lowest, portable, signed
from ..search.loop import (
    MAX_STATES,
    START,
    Node,
    Search,
    list_move,
)
from ..search.structs import U8
from .weights import Appeal, KlondikeWeights

# A move is its card, these flags, and the turns of the stock that come first.
TO_COLUMN, REDEALS, TURNS_SHIFT = 1 << 6, 1 << 7, 8
MOST_PASSES = UNLIMITED = 15
NO_CARD, NO_WAY = 63, 1 << 16
# Marks on the cards of the starting columns.
STARTS_RUN, STARTS_COLUMN = 1 << 6, 1 << 7


@portable
def card_of(move: int) -> int:
    return move & (TO_COLUMN - 1)


@portable
def goes_to_column(move: int) -> int:
    return 1 if move & TO_COLUMN else 0


@portable
def turns_of(move: int) -> int:
    return move >> TURNS_SHIFT


class KlondikeNode(Node):
    home: int
    face_up: int
    locked: int
    talon: int
    hidden_cost: int
    waste: U8  # how many of the talon's cards are in the waste
    redeals: U8
    unused: U8  # a card just played from an open talon, which the next move must use


class Beneath:
    """What moving a locked card uncovers."""

    face_up: int
    locked: int
    buried: int  # every card under it
    cost: int


class KlondikeSearch(Search):
    weights: KlondikeWeights
    nodes: Annotated[list[KlondikeNode], MAX_STATES]
    column_count: int
    draw: int
    redeals: int
    lockable: int  # the cards that are locked, or will be when they are uncovered
    draws_for: Annotated[list[U8], 53]  # how many it takes to turn so many cards
    earlier: Annotated[list[int], 52]  # the cards before each in the starting talon
    beneath: Annotated[list[Beneath], 52]
    scratch: KlondikeNode
    layout: Annotated[list[U8], 53]  # the starting columns, one after another
    layout_size: int
    dealt: Annotated[list[U8], 52]  # the starting talon
    talon_size: int
    appeal: Appeal


@compiled
def lay_out(search: KlondikeSearch) -> None:
    """Make the starting state, with the cards named as in the current sample."""
    start, names = search.nodes[0], search.samples.names
    start.talon = start.face_up = start.locked = search.lockable = 0
    start.redeals = UNLIMITED if search.weights.open_talon else search.redeals
    for index in range(search.talon_size):
        search.earlier[names[search.dealt[index]]] = start.talon
        start.talon |= 1 << names[search.dealt[index]]
    face_up = locked = buried = 0
    for index in range(search.layout_size):
        card = signed(names[search.layout[index] % STARTS_RUN])
        if search.layout[index] & STARTS_RUN:
            beneath = search.beneath[card]
            beneath.face_up, beneath.locked, beneath.buried = face_up, locked, buried
            face_up, locked = 0, 1 << card if buried else 1 << card & ~KINGS
            search.lockable |= locked
        face_up, buried = face_up | 1 << card, buried | 1 << card
        if search.layout[index + 1] & STARTS_COLUMN:
            start.face_up |= face_up
            start.locked |= locked
            face_up = locked = buried = 0


@inlined
def count_draws(search: KlondikeSearch) -> None:
    for cards in range(53):
        search.draws_for[cards] = (cards + search.draw - 1) // search.draw


@inlined
def bare_twins(node: KlondikeNode) -> int:
    """The pairs of twins of which at least one is face up with nothing on it."""
    return outnumbering(node.face_up, node.face_up & ~node.locked)


@inlined
def placeable_cards(search: KlondikeSearch, node: KlondikeNode, bare: int) -> int:
    has_space = count(node.locked | node.face_up & KINGS) < search.column_count
    return other_colour(bare >> 4) | (KINGS if has_space else 0)


@inlined
def _to_take_back(home: int) -> int:
    return home & ~(home >> 4) & ~dispensable(home)


@inlined
def _table_moves(search: KlondikeSearch, node: KlondikeNode) -> tuple[int, int]:
    """The cards outside the talon that can go home, and those that can go to a column."""
    bare = bare_twins(node)
    movers = node.locked | _to_take_back(node.home)
    return next_home(node.home) & bare & node.face_up, placeable_cards(search, node, bare) & movers


@inlined
def _turns(search: KlondikeSearch, node: KlondikeNode, card: int, waste: int) -> int:
    """The turns, from a waste of this size, that show a talon card in this pass; negative if none do."""
    place = count(node.talon & search.earlier[card]) + 1
    turns = signed(search.draws_for[max(place - waste, 0)])
    shows = (place >= waste) & ((turns * search.draw == place - waste) | (place == count(node.talon)))
    return turns if shows else -1


@inlined
def _play(search: KlondikeSearch, node: KlondikeNode, card: int, to_column: int) -> None:
    bit = 1 << card
    if node.locked & bit:
        beneath = search.beneath[card]
        node.locked ^= bit | beneath.locked
        node.face_up |= beneath.face_up
        node.hidden_cost -= beneath.cost
    elif node.talon & bit:
        node.talon ^= bit
        node.waste = count(node.talon & search.earlier[card])
    node.face_up = node.face_up | bit if to_column else node.face_up & ~bit
    node.home = node.home & ~bit if to_column else node.home | bit


@inlined
def _step(search: KlondikeSearch, parent: KlondikeNode, move: int, node: KlondikeNode) -> None:
    """Make a move, then send the safe cards home."""
    node.home, node.face_up, node.locked = parent.home, parent.face_up, parent.locked
    node.hidden_cost, node.waste, node.spent = parent.hidden_cost, parent.waste, parent.spent
    node.talon, node.redeals, node.unused = parent.talon, parent.redeals, NO_CARD
    if move != START:
        card, to_column = card_of(move), goes_to_column(move)
        _play(search, node, card, to_column)
        # A card taken back must also go home again.
        node.spent += turns_of(move) + to_column + (parent.home >> card & 1)
        node.redeals -= move & REDEALS != 0 and node.redeals != UNLIMITED
        if search.weights.open_talon and node.talon != parent.talon:
            node.unused = card
    while True:
        safe = next_home(node.home) & dispensable(node.home)
        safe &= node.face_up & bare_twins(node) | (node.talon if search.weights.open_talon else 0)
        if not safe:
            return
        _play(search, node, lowest(safe), 0)
        node.unused = NO_CARD


@compiled
def build_node(search: KlondikeSearch, parent: KlondikeNode, move: int, node: KlondikeNode) -> bool:
    _step(search, parent, move, node)
    # With unlimited passes, a waste that ends on a whole draw shows the same cards as an empty one.
    waste = signed(node.waste)
    in_step = (search.draws_for[waste] * search.draw == waste) | (waste == count(node.talon))
    waste = 0 if (node.redeals == UNLIMITED) & (in_step | (search.weights.open_talon != 0)) else waste
    node.key[0] = node.talon | waste << 52 | signed(node.redeals) << 58
    node.key[1], node.key[2] = node.locked | signed(node.unused) << 52, node.home
    return node.home == ALL


@inlined
def _list_each(search: KlondikeSearch, listed: int, to_home: int, to_column: int) -> int:
    cards = to_home | to_column
    while cards:
        card = lowest(cards)
        listed = list_move(search, listed, card | TO_COLUMN, to_column >> card & 1 != 0)
        listed = list_move(search, listed, card, to_home >> card & 1 != 0)
        cards &= cards - 1
    return listed


@inlined
def _way_to(search: KlondikeSearch, node: KlondikeNode, card: int) -> int:
    """The turns and the redeal that show a talon card, as part of a move; NO_WAY if none do."""
    waste = signed(node.waste)
    now, next_pass = _turns(search, node, card, waste), _turns(search, node, card, 0)
    if now >= 0:
        return now << TURNS_SHIFT
    if next_pass < 0 or not node.redeals:
        return NO_WAY
    return (search.draws_for[count(node.talon) - waste] + 1 + next_pass) << TURNS_SHIFT | REDEALS


@inlined
def _list_open(search: KlondikeSearch, node: KlondikeNode) -> int:
    """The moves where any talon card can be had at any time, so that each may wait until it is needed."""
    bare, talon = bare_twins(node), node.talon
    # The face-up cards that lower ones from the talon would let go home, and then those lower ones.
    leaders = next_home(node.home)
    for _ in range(12):
        leaders |= (leaders & talon) << 4
    leaders &= node.face_up
    for _ in range(12):
        leaders |= leaders >> 4 & talon
    # The talon cards that would free one of those, or hold a card that has nowhere else to go.
    holders = twins(leaders & node.face_up) | other_colour((node.locked | _to_take_back(node.home)) << 4)
    for _ in range(12):
        holders |= other_colour((holders & talon & ~bare) << 4)
    to_home, to_column = _table_moves(search, node)
    to_home |= next_home(node.home) & leaders & talon
    to_column |= placeable_cards(search, node, bare) & holders & talon & ~bare
    if node.unused != NO_CARD:
        unused = 1 << node.unused
        twin = twins(unused) & node.face_up
        if node.home & unused:
            to_home, to_column = to_home & unused << 4, 0
        else:
            to_home &= twin | lower_of_suit(lowest(twin)) & talon if twin else 0
            to_column &= other_colour(unused >> 4)
    return _list_each(search, 0, to_home, to_column)


@inlined
def list_moves(search: KlondikeSearch, node: KlondikeNode) -> int:
    """Fill `search.moves`, and say how many there are."""
    if search.weights.open_talon:
        return _list_open(search, node)
    wanted, placeable = next_home(node.home), placeable_cards(search, node, bare_twins(node))
    # Drawing singly, a safe card goes home as it shows, so nothing beyond it need be tried yet.
    safe = wanted & dispensable(node.home) & node.talon if search.draw == 1 else 0
    cards, furthest = safe, NO_WAY - 1
    while cards:
        furthest = min(furthest, _way_to(search, node, lowest(cards)))
        cards &= cards - 1
    to_home, to_column = _table_moves(search, node) if furthest else (0, 0)
    parent = search.nodes[node.parent]
    # A move on the table that could have come before a lone talon card was played is tried there instead.
    played = parent.talon ^ node.talon
    if search.draw > 1 and played and not (parent.home ^ node.home) & ~played:
        home_before, column_before = _table_moves(search, parent)
        to_home, to_column = to_home & ~home_before, to_column & ~column_before
    listed, cards = _list_each(search, 0, to_home, to_column), node.talon & (wanted | placeable)
    while cards:
        card, bit = lowest(cards), cards & -cards
        way = _way_to(search, node, card)
        shown = bit if way <= furthest else 0
        listed = list_move(search, listed, way | card | TO_COLUMN, shown & placeable & ~safe != 0)
        listed = list_move(search, listed, way | card, shown & wanted != 0)
        cards ^= bit
    return listed
