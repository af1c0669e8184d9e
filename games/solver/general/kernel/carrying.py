"""Moving cards between piles, and all that follows a move."""

from ...search.compiling import compiled, inlined, lowest, signed
from . import talon
from .piles import with_card
from .state import GATHER, GROUPS, HOME, OPEN, ROWS, GeneralSearch, Node, move_of, trace


@inlined
def height_of(node: Node, foundation: int) -> int:
    return node.homes >> 8 * foundation & 15


@inlined
def wanted_by(search: GeneralSearch, node: Node, foundation: int) -> int:
    return search.game.wants[16 * foundation + height_of(node, foundation)]


@inlined
def not_home(search: GeneralSearch, node: Node) -> int:
    """The cards of which some copy is still to go home."""
    cards = 0
    for foundation in range(search.game.foundations):
        cards |= search.game.will_want[16 * foundation + height_of(node, foundation)]
    return cards


@inlined
def order_matters(search: GeneralSearch, node: Node) -> bool:
    """Whether the stock will yet treat one column unlike another."""
    stock = search.game.stock
    return (stock == ROWS and node.drawn < search.layout.talon) or (stock == GATHER and node.redeals > 0)


@compiled
def look_home(search: GeneralSearch, node: Node) -> None:
    """Work out which cards the foundations want, and which of those are safe."""
    game, wanted, safe = search.game, 0, 0
    for foundation in range(game.foundations):
        wanted |= wanted_by(search, node, foundation)
    waits = game.safety_waits and (node.redeals > 0 or node.drawn < search.layout.talon)
    cards, out = 0 if waits else wanted, not_home(search, node)
    while cards:
        safe |= (
            0 if game.needs[lowest(cards)] & out and game.needs[52 + lowest(cards)] & out else cards & -cards
        )
        cards &= cards - 1
    node.wanted, node.safe = wanted, safe


@compiled
def settle(search: GeneralSearch, node: Node, slot: int) -> None:
    """Take a finished run off a column, and fill its space from the reserve."""
    game = search.game
    while game.finishes and search.piles[node.piles[slot]].joined == game.ranks:
        for _ in range(game.ranks):
            node.piles[slot] = search.piles[node.piles[slot]].below
        node.left -= game.ranks
    reserve = search.piles[node.piles[game.refill]]
    if game.refill and node.piles[slot] < GROUPS and reserve.height:
        node.piles[slot] = with_card(search, signed(node.piles[slot]), signed(reserve.card))
        node.piles[game.refill] = reserve.below


@compiled
def carry(search: GeneralSearch, node: Node, source: int, target: int, size: int) -> None:
    """From an open stock, `size` is the index of the card."""
    game, held = search.game, search.held
    if source >= HOME:
        height = height_of(node, source - HOME)
        node.homes -= 1 << 8 * (source - HOME)
        node.left += 1
        held[0] = lowest(wanted_by(search, node, source - HOME))
        look_home(search, node)
    elif source == game.slots and game.stock == OPEN:
        height, held[0] = talon.count_before(node, size + 1), talon.card_at(search, size)
        turns, cards = height - talon.count_before(node, signed(node.drawn)), talon.count_before(node, 127)
        node.spent += search.weights.turn * ((turns if turns >= 0 else turns + cards) // game.draw) >> 2
        talon.remove(node, size)
        node.drawn, size = talon.next_from(search, node, size), 1
        # Where the turns will fall as they do from the start, it makes no odds how far they have gone.
        node.phase = 0 if (height - 1) % game.draw == 0 or height == cards else height - 1
    else:
        pile = signed(node.piles[source])
        height = signed(search.piles[pile].height)
        for index in range(size):
            held[index], pile = search.piles[pile].card, signed(search.piles[pile].below)
        node.piles[source] = pile
        if source == game.slots:
            talon.remove(node, talon.last_before(node, signed(node.drawn)))
    reached = height_of(node, target - HOME & 7)
    trace(search, move_of(source, target, size), held[0] | reached << 6 | height << 10)
    if target >= HOME:
        node.left -= 1
        if game.foundations:
            node.homes += 1 << 8 * (target - HOME)
            look_home(search, node)
    else:
        pile = signed(node.piles[target])
        for index in range(size - 1, -1, -1):
            pile = with_card(search, pile, signed(held[index]))
        node.piles[target] = pile
        node.spent += 4
    if game.finishes | game.refill:
        for slot in (min(source, target), max(source, target)):
            if slot < game.columns:
                settle(search, node, slot)


@inlined
def foundation_for(search: GeneralSearch, node: Node, card: int) -> int:
    """The slot of the first foundation that wants this card, of which there must be one."""
    foundation = 0
    while not wanted_by(search, node, foundation) >> card & 1:
        foundation += 1
    return HOME + foundation


@compiled
def send_safe_cards(search: GeneralSearch, node: Node) -> None:
    """Not from the waste if several cards turn at once, since that changes which the next pass shows."""
    game, slot = search.game, 0
    while node.safe and slot < game.slots + (game.draw == 1):
        card, size = signed(search.piles[node.piles[slot]].card), 1
        if slot == game.slots and game.stock == OPEN and talon.count_before(node, signed(node.drawn)):
            size = talon.last_before(node, signed(node.drawn))
            card = talon.card_at(search, size)
        if node.safe >> card & 1:
            carry(search, node, slot, foundation_for(search, node, card), size)
            slot = 0
        else:
            slot += 1
