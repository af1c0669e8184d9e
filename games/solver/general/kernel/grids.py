"""Games on a grid of single cards: moving cards into gaps, or taking pairs that touch."""

from ...search.compiling import compiled, inlined, lowest, signed
from . import talon
from .state import GAPS, NO_CARD, TURN, GeneralSearch, Node, list_move, mixed, trace
from .stock import in_next_order


@inlined
def _at(node: Node, place: int) -> int:
    return node.piles[place >> 2] >> 8 * (place & 3) & 255


@inlined
def _put(node: Node, place: int, card: int) -> None:
    node.piles[place >> 2] ^= (_at(node, place) ^ card) << 8 * (place & 3)


@inlined
def _run_length(search: GeneralSearch, node: Node, start: int) -> int:
    """How many cards are in order from the start of a row. What may start one matches no card."""
    length, last = 0, NO_CARD
    while length < search.game.width and search.game.matches[last] >> _at(node, start + length) & 1:
        length, last = length + 1, _at(node, start + length)
    return length


@compiled
def _count_left(search: GeneralSearch, node: Node) -> None:
    game, places = search.game, search.layout.placed
    node.left = places - places // game.width
    for start in range(0, places, game.width):
        node.left -= _run_length(search, node, start)


@compiled
def begin(search: GeneralSearch, node: Node) -> None:
    node.left = search.layout.talon
    for place in range(search.layout.placed):
        _put(node, place, signed(search.layout.cards[place]))
        node.left += search.layout.cards[place] != NO_CARD
    if search.game.play == GAPS:
        _count_left(search, node)


@inlined
def _wanted_in(search: GeneralSearch, node: Node, gap: int) -> int:
    if gap % search.game.width == 0:
        return search.game.matches[NO_CARD]
    return 0 if _at(node, gap - 1) == NO_CARD else search.game.matches[_at(node, gap - 1)]


@compiled
def list_moves(search: GeneralSearch, node: Node) -> None:
    """A move is two places, in six bits each."""
    game, places = search.game, search.layout.placed
    if node.redeals or game.play != GAPS:
        list_move(search, TURN)
    for place in range(places):
        card = _at(node, place)
        if (card == NO_CARD) == (game.play == GAPS):
            cards = _wanted_in(search, node, place) if card == NO_CARD else game.matches[card]
            others = game.near[place] if cards else 0
            while others:
                if cards >> _at(node, lowest(others)) & 1:
                    list_move(search, lowest(others) | place << 6)
                others &= others - 1


@inlined
def _redeal(search: GeneralSearch, node: Node) -> None:
    width, cards, open_places = search.game.width, 0, 0
    for start in range(0, search.layout.placed, width):
        gap = start + _run_length(search, node, start)
        for place in range(gap, start + width):
            search.held[cards] = _at(node, place)
            cards += _at(node, place) != NO_CARD
            open_places |= (place > gap) << place
            _put(node, place, NO_CARD)
    in_next_order(search, node, cards)
    for index in range(cards):
        _put(node, lowest(open_places), signed(search.held[index]))
        open_places &= open_places - 1
    node.redeals -= 1


@inlined
def _close_up(search: GeneralSearch, node: Node) -> None:
    filled = 0
    for place in range(search.layout.placed):
        card = _at(node, place)
        _put(node, place, NO_CARD)
        _put(node, filled, card)
        filled += card != NO_CARD
    for place in range(filled, min(search.layout.placed, filled + search.layout.talon - node.drawn)):
        _put(node, place, talon.card_at(search, signed(node.drawn)))
        node.drawn += 1
    node.phase = node.drawn


@compiled
def play(search: GeneralSearch, node: Node, move: int) -> None:
    is_gaps, source, target = search.game.play == GAPS, move & 63, move >> 6
    trace(search, move, 0)
    node.spent += 4
    if move != TURN:
        _put(node, target, _at(node, source) if is_gaps else NO_CARD)
        _put(node, source, NO_CARD)
        node.left -= 2
    elif is_gaps:
        _redeal(search, node)
    else:
        _close_up(search, node)
    if is_gaps:
        _count_left(search, node)


@compiled
def cost_of(search: GeneralSearch, node: Node) -> int:
    w, game, cost, kind = search.weights, search.game, 0, signed(node.left)
    for place in range(search.layout.placed):
        card = _at(node, place)
        if game.play != GAPS:
            others = game.near[place] if card != NO_CARD else 0
            while others:
                cost -= w.link * (game.matches[card] >> _at(node, lowest(others)) & 1)
                others &= others - 1
        elif card == NO_CARD:
            cost -= w.free * (_wanted_in(search, node, place) != 0)
        elif game.matches[card]:
            cost -= w.link * (_wanted_in(search, node, place) >> card & 1)
            cost += w.low * abs(place % game.width + 1 - (card >> 2)) >> 2
        else:
            # Nothing follows a king, so it does least harm at the end of a row.
            cost += w.king * (game.width - 1 - place % game.width) >> 1
            kind = mixed(kind + place)
    search.kind = kind
    return cost + w.talon * (node.redeals if game.play == GAPS else 0) * -8
