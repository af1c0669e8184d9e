"""Building piles, and what each costs."""

from ...search.cardsets import ALL
from ...search.compiling import compiled, count, inlined, signed
from .state import CELL, COLUMN, EARLY, GROUPS, NO_CARD, RESERVE, GeneralSearch, Pile
from .weights import BLIND


@inlined
def forget_piles(search: GeneralSearch) -> None:
    search.piles_used = GROUPS - 1
    for group in range(GROUPS):
        empty = search.piles[group]
        empty.takes = search.game.space if group == COLUMN else ALL if group == CELL else 0
        empty.card, empty.group = NO_CARD, group
        empty.below = empty.floor = group
        empty.visits = empty.layer = 0
    for index in range(64 * GROUPS):
        search.singles[index] = 0


@inlined
def _column_cost(search: GeneralSearch, new: Pile, under: Pile) -> int:
    w, game, card = search.weights, search.game, signed(new.card)
    lowness, blocked = 12 - game.order[card], count(under.cards & game.earlier[card])
    cost = (w.low * lowness + w.on_hidden * new.hidden >> 2) + w.hidden * (new.hidden > under.hidden)
    if not under.height:
        return cost + w.bottom + (w.low_bottom * lowness >> 2)
    if under.fits & new.top:
        cost += w.joined - (w.length * new.joined >> 2) if new.joined > 1 else w.fitted
        return cost + w.run_blocks * (blocked > 0) + w.run_on_loose * (under.gaps > 0)
    holders = game.holders[card]
    return (
        cost
        + w.loose
        + w.blocks * (blocked > 0)
        + w.blocks_suit * (under.cards & game.before[card] != 0)
        + (w.each_blocked * blocked + w.on_gaps * under.gaps >> 1)
        + (w.burial * under.burial >> 3)
        + w.uphill * (under.top & game.earlier[card] != 0)
        + w.first_gap * (under.gaps == 0)
        + w.king * (holders == 0)
        + w.buries_holder * (under.cards & holders != 0)
    )


@inlined
def _and_higher(cards: int) -> int:
    cards |= cards << 4
    cards |= cards << 8
    cards |= cards << 16
    return (cards | cards << 32) & ALL


@inlined
def _waste_cost(search: GeneralSearch, new: Pile, under: Pile) -> int:
    w, game, card = search.weights, search.game, signed(new.card)
    some_wait, all_wait = _and_higher(new.cards), _and_higher(new.buried)
    # The fewest runs that can hold every card that is neither in this waste nor able to go home past it.
    one, two = (some_wait & ~new.cards) | (all_wait & ~new.buried), all_wait & ~new.cards
    runs = count(one & ~(one >> 4)) + count(two & ~(two >> 4)) * (game.copies > 1)
    fits, new.gaps = game.fits[card], max(runs, signed(under.gaps))
    return (
        w.waste
        + (w.low_waste * (12 - game.order[card]) + w.runs * runs >> 2)
        + w.many_runs * max(runs - game.columns + 2, 0)
        + w.most_runs * (signed(new.gaps) - under.gaps)
        + w.waste_blocks * (under.cards & game.before[card] != 0)
        + w.waste_blocks_all * (under.buried & game.before[card] != 0)
        + w.waste_twin * (under.cards & new.top != 0)
        - w.holds_next * (under.top & fits != 0)
        - w.holds_deeper * (under.cards & fits != 0)
        + w.some_wait * count(some_wait ^ _and_higher(under.cards))
        + w.all_wait * count(all_wait ^ _and_higher(under.buried))
    )


@compiled
def build(search: GeneralSearch, below: int, card: int, hidden: int) -> int:
    """A new pile with this many cards face down."""
    search.piles_used += 1
    number, w, game, bit = search.piles_used, search.weights, search.game, 1 << card
    new, under = search.piles[number], search.piles[below]
    group, lowness = under.group, 12 - game.order[card]
    is_unseen = w.layered == BLIND and hidden > under.hidden
    new.top, new.cards = bit, under.cards | bit
    new.takes, new.fits = (game.takes[card], game.fits[card]) if group == COLUMN else (0, 0)
    third = search.piles[search.piles[under.below].below]
    new.near2, new.near3, new.near5 = bit | under.top, bit | under.near2, bit | under.near2 | third.near2
    new.below, new.card, new.group, new.height, new.hidden = (
        below,
        card,
        under.group,
        under.height + 1,
        hidden,
    )
    new.above = new.visits = new.layer = 0
    new.movable = new.joined = 1
    if group == COLUMN and under.height > hidden:
        new.movable += under.movable * (game.links[under.card] >> card & 1)
        new.joined += under.joined * (game.joins[under.card] >> card & 1)
    if under.fits & bit and not is_unseen:
        new.head = under.head if new.joined > 1 else bit
        new.buried, new.floor, new.burial, new.gaps = under.buried, under.floor, under.burial, under.gaps
    else:
        new.head, new.buried, new.floor = bit, under.cards, below
        new.burial, new.gaps = under.burial + lowness, under.gaps + (under.height > 0)
    if group == COLUMN and is_unseen:
        cost, new.cards = w.loose + w.hidden, bit
    elif group == COLUMN:
        cost = _column_cost(search, new, under)
    elif group == CELL:
        cost = w.cell
    elif group == RESERVE:
        cost = w.reserve + (w.low_reserve * lowness >> 2)
    elif group == EARLY:
        cost = (
            w.early + (w.low_early * lowness >> 2) + w.early_blocks * (under.cards & game.before[card] != 0)
        )
    else:
        new.buried = under.buried | (bit if game.copies == 1 else under.cards & bit)
        cost = _waste_cost(search, new, under)
    new.cost = under.cost + cost
    if hidden == under.hidden and under.height:
        new.sibling, under.above = under.above, number
    elif not under.height:
        search.singles[64 * below + card] = number
    return number


@inlined
def with_card(search: GeneralSearch, below: int, card: int) -> int:
    if below < GROUPS:
        number = signed(search.singles[64 * below + card])
    else:
        number = signed(search.piles[below].above)
        while number and search.piles[number].card != card:
            number = signed(search.piles[number].sibling)
    return number if number else build(search, below, card, signed(search.piles[below].hidden))
