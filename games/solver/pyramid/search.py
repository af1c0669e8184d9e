"""Pyramid's compiled search.

A free king can always go, so the search leaves kings out. The waste and the stock are one list, the talon,
and one move turns to a card and pairs it. A place is a pass, then the index of the stock's top card.
"""

from typing import Annotated

from ..search.compiling import compiled, count, entry, inlined, lowest, signed
from ..search.depth_first import DepthFirst, Step, push, restart, run_depth_first
from ..search.loop import START, WON
from ..search.sampling import keep_names, next_sample
from ..search.structs import U8

PASS, MOST_PASSES = 64, 4
QUEEN = 11  # ranks count from 0 here, so that partners add up to this


class PyramidSearch(DepthFirst):
    weights: int
    cards: int
    redeals: int
    waste: int
    talon_size: int
    talon: Annotated[list[U8], 52]
    covers: Annotated[list[int], 52]  # the cards that must go before each
    can_clear: Annotated[list[U8], 6 * 256]  # for each pair of ranks, and each set of their eight cards
    left: Annotated[list[U8], 53]  # the talon's cards in the state being expanded
    left_at: Annotated[list[U8], 53]  # and their indexes


@inlined
def _partners(card: int) -> int:
    return 15 << 4 * (QUEEN - (card >> 2))


@inlined
def _eight(cards: int, rank: int) -> int:
    return cards >> 4 * rank & 15 | (cards >> 4 * (QUEEN - rank) & 15) << 4


@compiled
def _fill_can_clear(search: PyramidSearch) -> None:
    """Whether two ranks could leave the pyramid, if no other card were in the way and the talon lay open."""
    for rank in range(6):
        for cards in range(256):
            can = not cards & _eight(search.goal, rank)
            for pair in range(16):
                low, high = pair & 3, pair >> 2
                covers = search.covers[4 * rank + low] | search.covers[4 * (QUEEN - rank) + high]
                both = 1 << low | 16 << high
                if cards & (both | _eight(covers, rank)) == both:
                    can |= search.can_clear[256 * rank + (cards ^ both)] != 0
            search.can_clear[256 * rank + cards] = can


@inlined
def _least(search: PyramidSearch, cards: int) -> int:
    return count(cards & search.goal) + 1 >> 1


@compiled
def _pair(search: PyramidSearch, node: Step, first: int, second: int, place: int, turns: int) -> None:
    cards, rank = node.cards ^ (1 << first | 1 << second), min(first, second) >> 2
    if search.can_clear[256 * rank + _eight(cards, rank)]:
        least = node.least + turns + 1 + _least(search, cards) - _least(search, node.cards)
        push(search, cards, place, first << 8 | second, least)


@inlined
def _pair_with_each(search: PyramidSearch, node: Step, card: int, free: int, place: int, turns: int) -> None:
    partners = free & _partners(card)
    while partners:
        _pair(search, node, card, lowest(partners), place, turns)
        partners &= partners - 1


@inlined
def _talon_pairs(search: PyramidSearch, node: Step, free: int) -> None:
    """Each pair that uses the talon, at the first place that allows it. The nearest is pushed last."""
    size = waste = 0
    index, this_pass = node.place % PASS, node.place // PASS * PASS
    for at in range(search.talon_size):
        card = signed(search.samples.names[search.talon[at]])
        search.left[size], search.left_at[size] = card, at
        size += node.cards >> card & 1
        waste += node.cards >> card & (at < index)
    search.left_at[size] = search.talon_size
    for ahead in range(size - 1 if this_pass < search.redeals * PASS else size - waste - 1, -1, -1):
        redeals = waste + ahead >= size
        top = waste + ahead - size * redeals
        card, place = signed(search.left[top]), this_pass + PASS * redeals + search.left_at[top + 1]
        if top and _partners(card) >> search.left[top - 1] & 1:
            _pair(search, node, card, signed(search.left[top - 1]), place, ahead + redeals)
        if top != waste - 1:
            _pair_with_each(search, node, card, free, place, ahead + redeals)
    if waste:
        _pair_with_each(search, node, signed(search.left[waste - 1]), free, signed(node.place), 0)


@compiled
def _expand(search: PyramidSearch, node: Step) -> None:
    free, cards = 0, node.cards & search.goal
    while cards:
        free |= 0 if search.covers[lowest(cards)] & node.cards else cards & -cards
        cards &= cards - 1
    for rank in range(6):
        # With every card of two ranks free in the pyramid, it cannot matter how they are paired.
        if _eight(free, rank) and _eight(free, rank) == _eight(node.cards, rank):
            low = lowest(free & 15 << 4 * rank)
            _pair(search, node, low, lowest(free & _partners(low)), signed(node.place), 0)
            return
    _talon_pairs(search, node, free)
    cards = free & (1 << 24) - 1
    while cards:
        _pair_with_each(search, node, lowest(cards), free, signed(node.place), 0)
        cards &= cards - 1


@compiled
def _begin(search: PyramidSearch) -> None:
    restart(search)
    can_clear = True
    for rank in range(6):
        can_clear &= search.can_clear[256 * rank + _eight(search.cards, rank)] != 0
    if can_clear:
        push(search, search.cards, search.waste, START, _least(search, search.cards))


@compiled
def _run(search: PyramidSearch, states: int) -> int:
    return run_depth_first(search, states, _expand)


@entry
def advance(box: list[PyramidSearch], states: int) -> int:
    search = box[0]
    if not search.is_begun:
        keep_names(search.samples)
        _fill_can_clear(search)
        _begin(search)
    return _run(search, states)


@entry
def count_wins(box: list[PyramidSearch], samples: int, states: int) -> int:
    search, wins = box[0], 0
    keep_names(search.samples)
    _fill_can_clear(search)
    for _ in range(samples):
        next_sample(search.samples)
        _begin(search)
        wins += _run(search, states) == WON
    return wins
