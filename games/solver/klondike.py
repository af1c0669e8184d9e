"""Klondike, searched without regard to which of two twins a card lies on.

Twins have the same rank and colour, and a run can always cross from one to the other. So the face-up cards
are just a set. The first of a column's is `locked`: moving it uncovers something, and cannot be undone. The
stock and waste are one list, the talon, and one move turns to a card and plays it.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from games.engine import HOME, TURN, Card, Kind, Move, Position, Rules
from games.engine.cards import DECK, KING
from games.engine.piles import COLUMNS
from games.engine.rules import Build

from .cardsets import (
    ALL,
    KINGS,
    at_home,
    dispensable,
    lower_of_suit,
    next_home,
    other_colour,
    outnumbering,
    set_of,
    twins,
)
from .compiling import U8, U16, compiled, count, entry, inlined, lowest
from .family import Attempt, Family
from .lines import Line
from .tables import MAX_STATES, MOST_MOVES, START, Node, Search, drive, offer
from .weights import KlondikeWeights

# A move is its card, these flags, and the turns of the stock that come first.
TO_COLUMN, REDEALS, TURNS_SHIFT = 1 << 6, 1 << 7, 8
MOST_PASSES = UNLIMITED = 15
NO_CARD = 63


class KlondikeNode(Node):
    home: int
    face_up: int
    locked: int
    talon: int  # a bit for each place in the starting talon
    hidden_cost: int
    waste: U8  # how many of the talon's cards are in the waste
    redeals: U8
    unused: U8  # a card just put down, which the next move must use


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
    talon: Annotated[list[U8], 52]
    places: Annotated[list[U8], 52]  # of each card in the starting talon
    beneath: Annotated[list[Beneath], 52]
    left: Annotated[list[U8], 52]
    moves: Annotated[list[U16], MOST_MOVES]
    scratch: KlondikeNode


@inlined
def _bare(node: KlondikeNode) -> int:
    """The pairs of twins of which at least one is face up with nothing on it."""
    return outnumbering(node.face_up, node.face_up & ~node.locked)


@inlined
def _placeable(search: KlondikeSearch, node: KlondikeNode, bare: int) -> int:
    has_space = count(node.locked | node.face_up & KINGS) < search.column_count
    return other_colour(bare >> 4) | (KINGS if has_space else 0)


@inlined
def _draw(search: KlondikeSearch) -> int:
    return 1 if search.weights.open_talon else search.draw


@inlined
def _play(search: KlondikeSearch, node: KlondikeNode, card: int, to_column: int) -> None:
    bit = 1 << card
    if node.locked & bit:
        beneath = search.beneath[card]
        node.locked ^= bit | beneath.locked
        node.face_up |= beneath.face_up
        node.hidden_cost -= beneath.cost
    elif not (node.face_up | node.home) & bit:
        place = 1 << search.places[card]
        node.talon ^= place
        node.waste = count(node.talon & (place - 1))
    node.face_up = node.face_up | bit if to_column else node.face_up & ~bit
    node.home = node.home & ~bit if to_column else node.home | bit


@compiled
def _enter(search: KlondikeSearch, parent: KlondikeNode, move: int, node: KlondikeNode) -> bool:
    node.home, node.face_up, node.locked, node.talon = (
        parent.home,
        parent.face_up,
        parent.locked,
        parent.talon,
    )
    node.hidden_cost, node.waste, node.spent = parent.hidden_cost, parent.waste, parent.spent
    node.redeals, node.unused = parent.redeals, NO_CARD
    if move != START:
        card, to_column = move & 63, move >> 6 & 1
        _play(search, node, card, to_column)
        # A card taken back must also go home again.
        node.spent += (move >> TURNS_SHIFT) + to_column + (parent.home >> card & 1)
        node.redeals -= move & REDEALS != 0 and node.redeals != UNLIMITED
        if search.weights.open_talon and to_column and node.talon != parent.talon:
            node.unused = card
    while True:
        safe = next_home(node.home) & dispensable(node.home) & node.face_up
        if not (safe and safe & _bare(node)):
            break
        _play(search, node, lowest(safe & _bare(node)), 0)
        node.unused = NO_CARD
    # With passes to spare, a waste that ends on a whole draw shows the same cards as an empty one.
    in_step = node.redeals == UNLIMITED and (
        node.waste % _draw(search) == 0 or node.waste == count(node.talon)
    )
    node.key[0] = node.talon | (0 if in_step else node.waste + 0) << 52 | (node.redeals + 0) << 58
    node.key[1], node.key[2] = node.locked | (node.unused + 0) << 52, node.home
    return node.home == ALL


@inlined
def _list(search: KlondikeSearch, listed: int, cards: int, flags: int) -> int:
    while cards:
        search.moves[listed & (MOST_MOVES - 1)] = lowest(cards) | flags
        cards &= cards - 1
        listed += 1
    return listed


@inlined
def _list_talon(search: KlondikeSearch, node: KlondikeNode, listed: int, wanted: int, placeable: int) -> int:
    """Add each play of a card that this pass or the next would show, by the fewest turns."""
    size, places, draw = 0, node.talon, _draw(search)
    while places:
        search.left[size & 63] = search.talon[lowest(places)]
        places &= places - 1
        size += 1
    # Drawing singly, a safe card goes home as it shows, so nothing beyond it need be tried yet.
    safe = next_home(node.home) & dispensable(node.home) if draw == 1 else 0
    waste, turns, flags, shown = node.waste + 0, 0, 0, 0
    while True:
        bit = 1 << search.left[(waste - 1) & 63] & ~shown if waste else 0
        if bit & safe:
            only = search.weights.open_talon or not turns
            return _list(search, 0 if only else listed, bit, flags | turns << TURNS_SHIFT)
        listed = _list(search, listed, bit & wanted, flags | turns << TURNS_SHIFT)
        listed = _list(search, listed, bit & placeable, flags | turns << TURNS_SHIFT | TO_COLUMN)
        shown |= bit
        turns += 1
        if waste < size:
            waste = min(waste + draw, size)
        elif node.redeals and not flags:
            waste, flags = 0, REDEALS
        else:
            return listed


@inlined
def _cost(search: KlondikeSearch, node: KlondikeNode) -> int:
    w, bare, wanted = search.weights, _bare(node), next_home(node.home)
    placeable, talon = _placeable(search, node, bare), count(node.talon)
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
        - w.redeal * (0 if node.redeals == UNLIMITED else node.redeals + 0)
    )


@inlined
def _expand(search: KlondikeSearch, node: KlondikeNode) -> None:
    bare, wanted = _bare(node), next_home(node.home)
    placeable = _placeable(search, node, bare)
    if node.unused != NO_CARD:
        # Any card of an open talon can be had at any time, so it may as well wait until it is needed.
        wanted &= twins(1 << node.unused) & node.face_up
        placeable &= other_colour(1 << node.unused >> 4)
    home_tops = node.home & ~(node.home >> 4) & ~dispensable(node.home)
    listed = _list(search, 0, wanted & bare & node.face_up, 0)
    listed = _list(search, listed, placeable & (node.locked | home_tops), TO_COLUMN)
    for index in range(_list_talon(search, node, listed, wanted, placeable)):
        move, child = search.moves[index] + 0, search.scratch
        _enter(search, node, move, child)
        for_good = child.talon != node.talon or child.locked != node.locked
        offer(search, move, _cost(search, child), search.weights.layered & for_good)


@inlined
def _begin(search: KlondikeSearch) -> None:
    w, start = search.weights, search.nodes[0]
    start.hidden_cost, start.redeals = 0, UNLIMITED if w.open_talon else search.redeals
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
def _advance(box: list[KlondikeSearch], states: int) -> int:
    search = box[0]
    if not search.last:
        _begin(search)
    return drive(search, states, _enter, _expand)


def _runs(position: Position, slot: int) -> list[tuple[Card, ...]]:
    """A column in the pieces that come free together. On a pasted board the face-up cards may be several."""
    column, down = position.columns[slot], position.face_down[slot]
    starts = [n for n in range(len(column)) if n <= down or not position.rules.takes(column[:n], column[n])]
    return [column[start:end] for start, end in pairwise([*starts, len(column)])]


def _turn_to(line: Line, card: Card) -> None:
    while card in line.position.stock + line.position.waste[:-1]:
        line.play(TURN)


def _put_down(line: Line, card: Card) -> bool:
    """Move a card, with those on it, to a column that takes it, if there is one."""
    source, size = line.find(card)
    for target, column in zip(COLUMNS, line.position.columns, strict=False):
        if line.position.rules.takes(column, card):
            line.play(Move(source, target, size))
            return True
    return False


def _send_home(line: Line, card: Card) -> bool:
    """Send a card home, first moving what lies on it to its twin. Says whether that could be done."""
    source, size = line.find(card)
    if source.kind is Kind.COLUMN and size > 1:
        run = _runs(line.position, source.slot)[-1]
        if card not in run or not _put_down(line, run[1 - size]):
            return False
    if line.find(card)[0] == source and source.kind is not Kind.FOUNDATION:
        line.play(Move(source, HOME))
    return True


class Klondike(Family[KlondikeSearch]):
    struct = KlondikeSearch
    budget = 3_000_000
    short_budget = 200_000

    def represents(self, rules: Rules) -> bool:
        usual = rules.build is Build.ALTERNATE and rules.kings_only and rules.decks == 1 and not rules.cells
        return usual and rules.draw > 0 and (rules.passes or 0) <= MOST_PASSES

    def load(self, search: KlondikeSearch, position: Position) -> None:
        start, talon = search.nodes[0], position.waste + position.stock
        search.column_count, search.draw = len(position.columns), position.rules.draw
        search.redeals = UNLIMITED if position.redeals is None else position.redeals
        for place, card in enumerate(talon):
            search.talon[place], search.places[card] = card, place
        start.home, start.talon, start.waste = at_home(position), (1 << len(talon)) - 1, len(position.waste)
        start.face_up = start.locked = search.lockable = 0
        for slot in range(len(position.columns)):
            face_up = locked = buried = 0
            for run in _runs(position, slot):
                beneath = search.beneath[run[0]]
                beneath.face_up, beneath.locked, beneath.buried = face_up, locked, buried
                face_up, locked = set_of(run), 1 << run[0] if buried or run[0].rank < KING else 0
                buried |= face_up
                search.lockable |= locked
            start.face_up |= face_up
            start.locked |= locked

    def advance(self, search: KlondikeSearch, states: int) -> int:
        return _advance(search, states)

    def attempts(self, rules: Rules) -> Iterator[Attempt]:
        yield Attempt(KlondikeWeights())

    def short_attempts(self, rules: Rules, budget: int) -> Iterator[Attempt]:
        yield Attempt(KlondikeWeights(layered=1), width=budget // 45 + 1)

    def follow(self, line: Line, node: KlondikeNode) -> None:
        if node.move != START:
            card = DECK[node.move & 63]
            _turn_to(line, card)
            (_put_down if node.move & TO_COLUMN else _send_home)(line, card)
        while any(
            _send_home(line, card)
            for card in DECK
            if node.home >> card & 1 and line.position.foundation_for(card)
        ):
            pass


FAMILY = Klondike()
