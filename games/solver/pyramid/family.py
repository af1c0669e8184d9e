"""Pyramid: one complete depth-first search."""

from games.engine import HOME, TURN, Move, Pile, Position, Rules
from games.engine.cards import KING
from games.engine.moves import movable_run
from games.engine.piles import PLACE, STOCK, WASTE

from ..lines import Line
from ..patterns import PatternFamily
from ..search.cardsets import KINGS, set_of
from ..search.depth_first import Step
from ..search.loop import START
from .search import MOST_PASSES, PyramidSearch, advance, count_wins


def _free(position: Position, piles: tuple[Pile, ...]) -> dict[int, Pile]:
    return {card: pile for pile in piles for card in movable_run(position, pile)}


def _remove_king(line: Line, piles: tuple[Pile, ...]) -> bool:
    for card, pile in _free(line.position, piles).items():
        if KINGS >> card & 1:
            line.play(Move(pile, HOME))
            return True
    return False


class Pyramid(PatternFamily[PyramidSearch]):
    struct = PyramidSearch
    budget = 200_000_000
    short_budget = 1_500_000

    def represents(self, rules: Rules) -> bool:
        return 0 < (rules.setting("passes") or 0) <= MOST_PASSES

    def load(self, search: PyramidSearch, position: Position) -> None:
        talon = [card for card in position.waste + position.stock if card.rank < KING]
        search.goal = set_of(card for place in position.of(PLACE) for card in place) & ~KINGS
        search.cards, search.redeals = search.goal | set_of(talon), position.redeals or 0
        search.talon[: len(talon)] = talon
        search.talon_size, search.waste = len(talon), sum(card.rank < KING for card in position.waste)
        covers, with_covers = [0] * 52, {}
        for spot in reversed(list(position.rules.tableau.spots(position.rules))):
            with_covers[spot.pile] = 0
            for card in position.cards(spot.pile):
                for pile in spot.covered_by:
                    covers[card] |= with_covers[pile]
                with_covers[spot.pile] = covers[card] | 1 << card
        search.covers[:] = covers

    def advance(self, search: PyramidSearch, states: int) -> int:
        return advance(search, states)

    def count_wins(self, search: PyramidSearch, rules: Rules, samples: int, states: int) -> int:
        return count_wins(search, samples, states)

    def follow(self, line: Line, node: Step) -> None:
        if node.move != START:
            first, second = divmod(node.move, 256)
            places = _free(line.position, line.position.rules.piles_of[PLACE])
            while not {first, second} <= (free := places | _free(line.position, (STOCK, WASTE))).keys():
                if not _remove_king(line, (STOCK, WASTE)):
                    line.play(TURN)
            piles = sorted((free[first], free[second]), key=line.position.rules.sources.index)
            line.play(Move(piles[0], piles[1], 2))
        while _remove_king(line, line.position.rules.piles_of[PLACE]):
            pass


FAMILY = Pyramid()
