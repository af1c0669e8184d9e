"""Finding a block that no play can undo, such as a king on its own queen where spaces take nothing.

The game is made easier: a card that has once been bare can hold any number of others for ever, and a space
is never used up. If some card is stuck even so, the real game is lost.
"""

from ...search.compiling import compiled, lowest, signed
from .carrying import not_home
from .state import DRAW, OPEN, ROWS, GeneralSearch, Node


@compiled
def is_blocked(search: GeneralSearch, node: Node) -> bool:
    game, home = search.game, 0
    for foundation in range(game.foundations):
        height = node.homes >> 8 * foundation & 15
        home |= game.will_want[16 * foundation] ^ game.will_want[16 * foundation + height]
    is_waste_open = game.stock == OPEN or (game.stock == DRAW and node.redeals > 0)
    stock = search.to_come[0 if is_waste_open else signed(node.drawn)]
    stock &= not_home(search, node) if game.foundations else -1
    # `done` are the cards that can go home, or can join their run where finished runs leave.
    done, holders, space = home | stock * game.finishes, stock if game.stock == ROWS else 0, 0
    while True:
        known, cards, is_clear = (done, holders, space), stock, True
        loose = (stock | home * game.takes_back) & ~(holders & done)
        while loose:
            card, bit = lowest(loose), loose & -loose
            done |= 0 if game.before[card] & ~done else bit
            holders |= bit if game.holders[card] & holders or bit & space else 0
            loose ^= bit
        for slot in range(game.slots + (not is_waste_open)):
            pile, is_bare, stuck = search.piles[node.piles[slot]], True, 0
            cards |= pile.cards
            while pile.height:
                card, bit, under = signed(pile.card), pile.top, search.piles[pile.below]
                leaves = game.holders[card] & holders & ~stuck != 0 or bit & space != 0
                if is_bare and (leaves or slot < game.columns):
                    holders |= bit
                if game.finishes:
                    is_done = leaves or pile.joined > 1 or not game.holders[card]
                    leaves = leaves or (not game.holders[card] and not game.before[card] & ~done)
                else:
                    is_done = is_bare and not game.before[card] & ~done
                    leaves = leaves or is_done
                done |= bit if is_done else 0
                is_clear = is_clear and is_done
                if not leaves and pile.movable == 1:
                    break
                pile, is_bare, stuck = under, leaves, 0 if leaves or game.copies > 1 else stuck | bit
            space |= pile.takes if is_bare and not pile.height else 0
            is_clear = is_clear and not pile.height
        if is_clear and not cards & ~done:
            return False
        if known == (done, holders, space):
            return True
