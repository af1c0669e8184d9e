"""The compiled search for TriPeaks.

One move turns the stock until a card fits, and plays it. A state's set holds the places that still have a
card, and above them the rank on the waste.
"""

from typing import Annotated

from ..search.compiling import compiled, count, entry, inlined, lowest, signed
from ..search.depth_first import DepthFirst, Step, push, restart, run_depth_first
from ..search.loop import START, WON
from ..search.sampling import keep_names, next_sample
from ..search.structs import U8

PLACES, RANKS = 28, 13


class TriPeaksSearch(DepthFirst):
    weights: int
    waste: int  # its top card
    stock_size: int
    stock: Annotated[list[U8], 52]
    dealt: Annotated[list[U8], PLACES]
    covers: Annotated[list[int], PLACES]  # the places that lie on each
    covered: Annotated[list[int], PLACES]  # the places that each lies on
    ranks: Annotated[list[U8], PLACES]
    fitting: Annotated[list[int], RANKS]  # the places whose cards go on each rank
    shown_by: Annotated[list[int], RANKS]  # the indexes of the stock's cards on which each rank goes
    order: Annotated[list[int], PLACES]


@inlined
def _rank(search: TriPeaksSearch, card: int) -> int:
    return signed(search.samples.names[card]) >> 2


@inlined
def _appeal(search: TriPeaksSearch, cards: int, free: int, place: int) -> int:
    """How good it looks to play from a place, judging only by the free cards."""
    appeal, beneath = 0, search.covered[place]
    while beneath:
        appeal += 2 if search.covers[lowest(beneath)] & cards != 1 << place else 5
        beneath &= beneath - 1
    follows = search.fitting[search.ranks[place]] & free
    if follows:
        appeal += 6 + 6 * (search.fitting[search.ranks[lowest(follows)]] & free != 1 << place)
    return appeal


@compiled
def _expand(search: TriPeaksSearch, node: Step) -> None:
    cards = rest = node.cards & search.goal
    free = listed = 0
    while rest:
        free |= 0 if search.covers[lowest(rest)] & cards else rest & -rest
        rest &= rest - 1
    rest, fits = free, search.fitting[node.cards >> PLACES]
    while rest:
        place = lowest(rest)
        rest &= rest - 1
        ahead = search.shown_by[search.ranks[place]] >> node.place
        if fits >> place & 1 or ahead:
            turns = 0 if fits >> place & 1 else lowest(ahead) + 1
            move, at = (turns << 8 | 255 - _appeal(search, cards, free, place)) << 8 | place, listed
            while at and search.order[at - 1] < move:
                search.order[at], at = search.order[at - 1], at - 1
            search.order[at], listed = move, listed + 1
    for at in range(listed):
        turns, place = search.order[at] >> 16, search.order[at] & 255
        after = cards ^ 1 << place | signed(search.ranks[place]) << PLACES
        push(search, after, node.place + turns, place, node.least + turns)


@compiled
def _begin(search: TriPeaksSearch) -> None:
    restart(search)
    for rank in range(RANKS):
        search.fitting[rank] = search.shown_by[rank] = 0
    for place in range(PLACES):
        search.ranks[place] = rank = _rank(search, signed(search.dealt[place]))
        search.fitting[(rank + 1) % RANKS] |= 1 << place
        search.fitting[(rank + RANKS - 1) % RANKS] |= 1 << place
    for index in range(search.stock_size):
        rank = _rank(search, signed(search.stock[index]))
        search.shown_by[(rank + 1) % RANKS] |= 1 << index
        search.shown_by[(rank + RANKS - 1) % RANKS] |= 1 << index
    push(search, search.goal | _rank(search, search.waste) << PLACES, 0, START, count(search.goal))


@compiled
def _run(search: TriPeaksSearch, states: int) -> int:
    return run_depth_first(search, states, _expand)


@entry
def advance(box: list[TriPeaksSearch], states: int) -> int:
    search = box[0]
    if not search.is_begun:
        keep_names(search.samples)
        _begin(search)
    return _run(search, states)


@entry
def count_wins(box: list[TriPeaksSearch], samples: int, states: int) -> int:
    search, wins = box[0], 0
    keep_names(search.samples)
    for _ in range(samples):
        next_sample(search.samples)
        _begin(search)
        wins += _run(search, states) == WON
    return wins
