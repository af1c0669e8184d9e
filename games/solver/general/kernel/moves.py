"""The first state of a game of piles, and the moves from any state."""

from ...search.compiling import compiled, inlined, lowest, signed
from . import talon
from .carrying import foundation_for, height_of, look_home, order_matters, wanted_by
from .piles import build, forget_piles, with_card
from .state import CELL, DRAW, GROUPS, HOME, OPEN, TURN, GeneralSearch, Node, Pile, list_move, move_of
from .stock import can_turn, draw, empty_waste


@compiled
def begin(search: GeneralSearch, node: Node) -> None:
    game, layout, dealt = search.game, search.layout, 0
    forget_piles(search)
    for slot in range(game.slots):
        pile = signed(game.group_of[slot])
        for height in range(layout.heights[slot]):
            card = signed(layout.cards[dealt])
            # A pile with cards face down is never built twice, since its cards cannot meet again.
            is_known = height == 0 or height > layout.face_down[slot]
            pile = with_card(search, pile, card) if is_known else build(search, pile, card, signed(height))
            dealt += 1
        node.piles[slot] = pile
    for foundation in range(game.foundations):
        node.homes |= signed(layout.homes[foundation]) << 8 * foundation
    node.piles[game.slots], node.left = empty_waste(node), layout.placed + layout.talon
    talon.fill(search, node)
    if game.stock == DRAW:
        for _ in range(layout.drawn):
            draw(search, node)
    node.drawn = node.phase = layout.drawn
    look_home(search, node)


@compiled
def _list_home(search: GeneralSearch, node: Node, source: int, card: int, size: int) -> None:
    for foundation in range(search.game.foundations):
        is_same = search.game.is_twin[foundation] and height_of(node, foundation) == height_of(
            node, foundation - 1
        )
        if wanted_by(search, node, foundation) >> card & 1 and not is_same:
            list_move(search, move_of(source, HOME + foundation, size))


@compiled
def _list_onto(search: GeneralSearch, node: Node, move: int, card: int, targets: int) -> None:
    while targets:
        if search.piles[node.piles[lowest(targets)]].takes >> card & 1:
            list_move(search, move | move_of(0, lowest(targets), 0))
        targets &= targets - 1


@inlined
def _list_open_stock(search: GeneralSearch, node: Node, targets: int, takes: int) -> None:
    """Each card that turning would show. With one to a turn, none past a safe one, which may as well go."""
    game, cards = search.game, talon.count_before(node, 127)
    drawn = talon.count_before(node, signed(node.drawn))
    index, height = talon.last_before(node, signed(node.drawn)) if drawn else -1, max(drawn - 1, 0)
    for _ in range(cards):
        index = talon.next_from(search, node, max(index, 0))
        if index == search.layout.talon:
            index, height = talon.next_from(search, node, 0), 0
        height, card = height + 1, talon.card_at(search, index)
        if (takes | node.wanted) >> card & 1 and (
            height % game.draw == 0
            or height == cards
            or (height >= drawn and (height - drawn) % game.draw == 0)
        ):
            if node.safe >> card & 1 and game.draw == 1:
                list_move(search, move_of(game.slots, foundation_for(search, node, card), index))
                return
            if node.wanted >> card & 1:
                _list_home(search, node, game.slots, card, index)
            _list_onto(search, node, move_of(game.slots, 0, index), card, targets)
        index += 1


@inlined
def _list_back(search: GeneralSearch, node: Node, targets: int, takes: int) -> None:
    game = search.game
    for foundation in range(game.foundations):
        height, twin = height_of(node, foundation), foundation + 1 & 7
        if height and not (game.is_twin[twin] and height_of(node, twin) == height):
            card = game.wants[16 * foundation + height - 1]
            if card & takes:
                _list_onto(search, node, move_of(HOME + foundation, 0, 1), lowest(card), targets)


@inlined
def _better_targets(search: GeneralSearch, node: Node, pile: Pile, targets: int) -> int:
    """Where the top of a run would join a longer one than it leaves."""
    better = 0
    while targets:
        onto = search.piles[node.piles[lowest(targets)]]
        if onto.joined >= pile.joined and onto.height and search.game.joins[onto.card] & pile.top:
            better |= targets & -targets
        targets &= targets - 1
    return better


@compiled
def list_moves(search: GeneralSearch, node: Node) -> None:
    game, is_ordered = search.game, order_matters(search, node)
    targets = takes = tops = empties = seen = spaces = cells = 0
    for slot in range(game.slots):
        pile, bit = search.piles[node.piles[slot]], 1 << slot
        takes, tops = takes | pile.takes, tops | (pile.top if slot < game.columns else 0)
        if not pile.height:
            empties |= bit
            spaces += slot < game.columns
            cells += pile.group == CELL
            # One empty pile of a group is as good as another.
            if seen >> pile.group & 1 and not (is_ordered and slot < game.columns):
                continue
            seen |= 1 << pile.group
        targets |= bit if pile.takes else 0
    doubling, columns = spaces * game.spaces_double, (1 << game.columns) - 1
    is_idle = not (is_ordered or (game.refill and node.piles[game.refill] >= GROUPS))
    open_to_all = targets & ~columns if game.waste_only else targets
    if game.takes_back:
        _list_back(search, node, open_to_all, takes)
        if not search.weights.thorough:
            search.dropped, search.listed = search.dropped | search.listed, 0
    if can_turn(search, node):
        list_move(search, TURN)
    if game.stock == OPEN:
        _list_open_stock(search, node, targets, takes)
    for source in range(game.slots + 1):
        pile = search.piles[node.piles[source]]
        movable, others = (
            signed(pile.movable),
            targets if source == game.slots else open_to_all & ~(1 << source),
        )
        if pile.top & node.wanted:
            _list_home(search, node, source, signed(pile.card), signed(1))
        if movable and source < game.columns and game.beaten_by[pile.card] & tops:
            list_move(search, move_of(source, HOME, 1))
        for size in range(1, movable + 1):
            under = search.piles[pile.below]
            if pile.top & takes:
                chosen = others & columns if size > 1 else others
                if game.is_limited and size > cells + 1 << max(doubling - 1, 0):
                    chosen &= ~empties if size <= cells + 1 << doubling else 0
                if not under.height and is_idle and source < game.columns:
                    chosen &= ~(empties & columns)
                chosen &= columns if pile.group == CELL else -1
                if size < movable and under.takes & pile.top and not under.top & node.wanted:
                    if game.splits_wait and not is_ordered:
                        chosen = 0
                    elif chosen and not (search.weights.thorough or game.is_limited):
                        chosen, search.dropped = _better_targets(search, node, pile, chosen & ~empties), 1
                _list_onto(search, node, move_of(source, 0, size), signed(pile.card), chosen)
            pile = under
