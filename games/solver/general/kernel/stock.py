"""What the stock does in a game of piles: turning, dealing a row, or a redeal."""

from ...search.compiling import compiled, inlined, signed
from . import talon
from .carrying import carry, look_home, settle
from .piles import with_card
from .state import (
    COLUMN,
    DRAW,
    EARLY,
    GATHER,
    GROUPS,
    LOST,
    MOST_CARDS,
    NO_STOCK,
    OPEN,
    ROWS,
    TURN,
    UNLIMITED,
    WASTE,
    GeneralSearch,
    Node,
    trace,
)


@inlined
def empty_waste(node: Node) -> int:
    return EARLY if node.redeals else WASTE


@inlined
def can_turn(search: GeneralSearch, node: Node) -> bool:
    """Before a row that allows no space, `turn` may yet fail."""
    game, has_stock = search.game, node.drawn < search.layout.talon
    has_waste = node.piles[game.slots] >= GROUPS
    if game.stock == DRAW:
        return not (game.needs_empty_waste and has_waste) if has_stock else has_waste and node.redeals > 0
    return has_stock if game.stock == ROWS else game.stock not in (NO_STOCK, OPEN) and node.redeals > 0


@inlined
def draw(search: GeneralSearch, node: Node) -> None:
    waste, index = search.game.slots, signed(node.drawn)
    node.piles[waste] = with_card(search, signed(node.piles[waste]), talon.card_at(search, index))
    node.drawn = talon.next_from(search, node, index + 1)


@inlined
def _cost_when_dealt(search: GeneralSearch, node: Node, slot: int, pile: int) -> int:
    if node.drawn + slot < search.layout.talon:
        pile = with_card(search, pile, talon.card_at(search, node.drawn + slot))
    return search.piles[pile].cost


@inlined
def _fill_space(search: GeneralSearch, node: Node, target: int) -> bool:
    """Move to a space whatever looks best once the row is dealt. Other ways are ordinary moves."""
    least, best, best_size, empty = LOST, 0, 0, signed(node.piles[target])
    for source in range(search.game.columns):
        whole = signed(node.piles[source])
        pile, left, moved = search.piles[whole], whole, empty
        size = signed(pile.movable) if pile.movable < pile.height else signed(pile.height > 1)
        size = min(size, 1) if search.game.is_limited else size
        for index in range(size):
            search.held[index], left = search.piles[left].card, signed(search.piles[left].below)
        if size and search.game.space >> search.held[size - 1] & 1 and not search.game.waste_only:
            for index in range(size - 1, -1, -1):
                moved = with_card(search, moved, signed(search.held[index]))
            cost = _cost_when_dealt(search, node, target, moved) + _cost_when_dealt(
                search, node, source, left
            )
            cost -= _cost_when_dealt(search, node, source, whole)
            if cost < least:
                least, best, best_size = cost, source, size
    if best_size:
        carry(search, node, best, target, best_size)
    return best_size > 0


@inlined
def _deal_row(search: GeneralSearch, node: Node) -> bool:
    game, cards = search.game, 0
    if game.needs_no_space:
        for slot in range(game.columns):
            cards += search.piles[node.piles[slot]].height
    if cards >= game.columns:
        for slot in range(game.columns):
            if node.piles[slot] < GROUPS and not _fill_space(search, node, slot):
                return False
        for slot in range(game.columns):
            if node.piles[slot] < GROUPS:
                return False
    for slot in range(min(game.columns, search.layout.talon - node.drawn)):
        node.piles[slot] = with_card(
            search, signed(node.piles[slot]), talon.card_at(search, signed(node.drawn))
        )
        node.drawn += 1
        settle(search, node, slot)
    return True


@compiled
def in_next_order(search: GeneralSearch, node: Node, cards: int) -> None:
    """Put the cards held into the order of the next shuffled redeal."""
    copies, layout, placed = search.copies, search.layout, 0
    for index in range(cards):
        copies[search.held[index]] += 1
    for index in range(layout.order_size):
        card = layout.orders[(node.redeals - 1) * MOST_CARDS + index]
        while copies[card]:
            copies[card] -= 1
            search.held[placed] = card
            placed += 1


@inlined
def _redeal(search: GeneralSearch, node: Node) -> bool:
    """Gathered cards are cut into columns, and shuffled ones are dealt in rows."""
    game, cards, changes = search.game, 0, False
    for slot in range(game.columns):
        pile = search.piles[node.piles[slot]]
        height = signed(pile.height)
        changes = changes or height > game.draw or (height > 0 and cards != slot * game.draw)
        for index in range(cards + height - 1, cards - 1, -1):
            search.held[index], pile = pile.card, search.piles[pile.below]
        node.piles[slot] = COLUMN
        cards += height
    if game.stock != GATHER:
        in_next_order(search, node, cards)
    slot = row = 0
    for index in range(cards):
        if slot * game.draw + row >= cards:
            slot, row = 0, row + 1
        column = min(index // game.draw if game.stock == GATHER else slot, game.columns - 1)
        node.piles[column] = with_card(search, signed(node.piles[column]), signed(search.held[index]))
        slot += 1
    for slot in range(game.columns):
        settle(search, node, slot)
    node.redeals -= node.redeals != UNLIMITED
    return changes or game.stock != GATHER


@compiled
def turn(search: GeneralSearch, node: Node) -> bool:
    """Says whether it could be done."""
    game = search.game
    if game.stock == ROWS:
        if not _deal_row(search, node):
            return False
    elif game.stock != DRAW:
        if not _redeal(search, node):
            return False
    elif node.drawn < search.layout.talon:
        for _ in range(game.draw):
            if node.drawn < search.layout.talon:
                draw(search, node)
    else:
        node.redeals -= node.redeals != UNLIMITED
        node.drawn, node.piles[game.slots] = talon.next_from(search, node, 0), empty_waste(node)
    node.phase = node.drawn
    node.spent += search.weights.turn >> 2
    trace(search, TURN, 0)
    if game.stock != DRAW:
        look_home(search, node)
    return True
