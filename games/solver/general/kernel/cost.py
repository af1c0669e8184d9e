"""The cost of a state of a game of piles."""

from ...search.compiling import compiled, count, highest, inlined
from .state import CELL, OPEN, GeneralSearch, Node, Pile, mixed


@inlined
def _wear(search: GeneralSearch, pile: Pile) -> int:
    return highest(pile.visits + 1) if pile.layer == search.layer else 0


@inlined
def visit(search: GeneralSearch, node: Node) -> None:
    for slot in range(search.game.slots + 1):
        pile = search.piles[node.piles[slot]]
        pile.visits = min(pile.visits + 1, 0xFFFF) if pile.layer == search.layer else 1
        pile.layer = search.layer


@inlined
def _unevenness(node: Node) -> int:
    """How far each foundation is ahead of its twin, in all."""
    firsts = 0x00FF00FF00FF00FF
    return ((node.homes & firsts) - (node.homes >> 8 & firsts)) * 0x0001000100010001 >> 48 & 255


@compiled
def cost_of(search: GeneralSearch, node: Node) -> int:
    """Also sets `search.kind`, which is the same for states that differ only in where their runs lie."""
    w, game, waste = search.weights, search.game, search.piles[node.piles[search.game.slots]]
    cost = spaces = cells = worn = tops = fits = heads = near2 = near3 = near5 = cards = buried = 0
    least_worn, kind = 16, mixed(node.piles[game.slots] + (node.left << 32)) + node.talon[0]
    for slot in range(game.slots):
        pile = search.piles[node.piles[slot]]
        wear = _wear(search, pile)
        cost, worn, least_worn = cost + pile.cost, worn + wear, min(least_worn, wear)
        tops, fits, heads, cards = tops | pile.top, fits | pile.fits, heads | pile.head, cards | pile.cards
        near2, near3, near5 = near2 | pile.near2, near3 | pile.near3, near5 | pile.near5
        buried |= pile.buried
        kind += (pile.floor * 0x9E3779B1) ** 2
        if not pile.height:
            spaces += slot < game.columns
            cells += pile.group == CELL
    search.kind = kind
    wanted, second = node.wanted, node.wanted << 4
    cost += (
        w.no_space * (spaces < 1)
        + w.one_space * (spaces < 2)
        + w.two_spaces * (spaces < 3)
        + w.no_cell * (cells == 0)
        - w.ready * count(wanted & tops)
        + w.next_near * (count(wanted & (cards ^ near2)) + count(wanted & (cards ^ near3)))
        + w.next_deep * count(wanted & (cards ^ near5))
        + w.next_buried * count(wanted & buried)
        + w.second_deep * (count(second & (cards ^ near2)) + count(second & (cards ^ near5)))
        - w.run_fits * count(fits & heads)
        - w.near_fits * count(fits & (near3 ^ tops))
        - w.varied_tops * count(tops)
        + (w.worn * worn >> 2)
        + w.least_worn * least_worn
    )
    if not search.layout.talon:
        return cost
    if game.stock == OPEN:
        return cost + w.talon * (count(node.talon[0]) + count(node.talon[1]))
    stock, soon = search.to_come[node.drawn], search.soon[node.drawn]
    late = (w.late_columns * cost >> 7) + 2 * w.late_spaces * min(spaces, 3)
    return (
        cost
        + waste.cost
        + (late * (2 * node.drawn - search.layout.talon) >> 6)
        + w.next_in_waste * count(wanted & waste.cards)
        + w.uneven * (_unevenness(node) if game.copies > 1 else 0)
        - w.takes_stock * count(fits & stock)
        - w.takes_soon * count(fits & soon)
        - w.takes_waste * count(fits & waste.near3)
        - w.wanted_soon * count(wanted & soon)
        + w.holder_in_stock * count(heads << 4 & stock)
        + w.holder_in_waste * count(heads << 4 & waste.cards)
        + w.worn_waste * _wear(search, waste)
    )
