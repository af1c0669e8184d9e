"""Copying a position into the search, and reading its moves back as the engine's."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, cast

from games.engine import HOME, TURN, IllegalMove, Kind, Move, Pile, Position, Rules
from games.engine.parts import Foundations, Hole, Pattern, Steps
from games.engine.piles import STOCK, WASTE
from games.engine.words import _

from ..lines import Line
from .kernel import state
from .kernel.state import GeneralSearch, parts_of
from .tables import SLOTTED, tables_for


def slots_of(rules: Rules) -> list[Pile]:
    """The engine's pile for each of the search's slots, or places."""
    return [pile for kind in (Kind.PLACE, *SLOTTED) for pile in rules.piles_of[kind]]


def _counted(position: Position, cards: Iterable[int]) -> list[int]:
    """With ranks counted from the base rank."""
    shift, size = 4 * (position.base - 1), 4 * position.rules.ranks
    return [card if card == state.NO_CARD else (card - shift) % size for card in cards]


def sources_of(position: Position, play: int) -> list[tuple[Pile, int]]:
    """For each of the layout's cards, its pile and how many lie beneath it. A grid lists its gaps too."""
    is_grid, index = play in (state.GAPS, state.PAIRS), position.rules.index
    table = [
        (pile, n) for pile in slots_of(position.rules) for n in range(len(position.cards(pile)) or is_grid)
    ]
    pile = HOME if isinstance(position.rules.home, Hole) else WASTE
    waste = [(pile, n) for n in range(len(position.cards(pile)))] if pile in index else []
    stock = [(STOCK, n) for n in reversed(range(len(position.stock)))]
    return table + (waste[-1:] if play == state.CHAIN else waste) + stock


def load(search: GeneralSearch, position: Position) -> None:
    rules, layout, game = position.rules, search.layout, tables_for(position.rules)
    assert game is not None
    search.game = cast(Any, game).raw
    sources, piles = sources_of(position, play := game.play), slots_of(rules)
    cards = _counted(position, ((position.cards(pile) or [state.NO_CARD])[n] for pile, n in sources))
    layout.placed = placed = sum(pile.kind is Kind.PLACE or pile.kind in SLOTTED for pile, _n in sources)
    layout.cards[: len(cards)], layout.talon = cards, len(cards) - placed
    layout.drawn = len(cards) - placed - len(position.stock)
    layout.redeals = state.UNLIMITED if position.redeals is None else position.redeals
    search.turns_first, layout.order_size = False, len(position.orders[0]) if position.orders else 0
    for number, order in enumerate(reversed(position.orders)):
        layout.orders[number * state.MOST_CARDS : number * state.MOST_CARDS + len(order)] = _counted(
            position, order
        )
    if play == state.CHAIN:
        layout.covers[:placed] = _covers(position, sources[:placed])
    elif play == state.PILES:
        layout.heights[: len(piles)] = [len(position.cards(pile)) for pile in piles]
        layout.face_down[: len(piles)] = [position.hidden(pile) for pile in piles]
        heights = list(map(len, position.of(Kind.FOUNDATION)))
        if isinstance(rules.home, Foundations):
            heights = list(chain(*(sorted(heights[suit::4], reverse=True) for suit in range(4))))
        layout.homes[: len(heights)] = heights


def _covers(position: Position, places: list[tuple[Pile, int]]) -> list[int]:
    bits, spots = {place: 1 << number for number, place in enumerate(places)}, position.rules.spot_of
    if isinstance(position.rules.tableau, Pattern):
        return [sum(bits.get((cover, 0), 0) for cover in spots[pile].covered_by) for pile, _n in places]
    return [bits.get((pile, height + 1), 0) for pile, height in places]


class Reader:
    """Plays the steps that the search traces."""

    def __init__(self, line: Line, game: state.Game) -> None:
        self.line, self.rules = line, line.position.rules
        self.play, self.is_open = game.play, game.stock == state.OPEN
        # Autoplay has its own order, in which the reserve may fill other columns than in the search.
        self.may_shift = bool(line.autoplay and game.refill and game.copies == 1 and game.stock != state.ROWS)
        self.piles = [*slots_of(self.rules), WASTE]
        if self.play == state.CHAIN:
            self.piles = [pile for pile, _n in sources_of(line.position, self.play)]

    def follow(self, step: int) -> None:
        move, line = step & state.START, self.line
        if move == state.TURN:
            line.play(TURN)
        elif self.play == state.CHAIN:
            line.play(Move(self.piles[move - 1], WASTE if self.rules.draw else HOME))
        elif self.play != state.PILES:
            line.play(Move(self.piles[move & 63], self.piles[move >> 6], 1 + (self.play == state.PAIRS)))
        else:
            source, target, size = parts_of(move)
            height, card = step >> 27, step >> 17 & 63
            if self.may_shift and target >= state.HOME and (pile := self._topped_by(card)):
                source, height = self.piles.index(pile), len(line.position.cards(pile))
            self._carry(source, target, size, step >> 23 & 15, height)

    def _topped_by(self, card: int) -> Pile | None:
        position = self.line.position
        return next(
            (p for p in self.piles[:-1] if _counted(position, position.cards(p)[-1:]) == [card]), None
        )

    def realign(self, search: GeneralSearch, number: int) -> None:
        """Find each of a node's columns on the table, by its top card."""
        columns = self.rules.piles_of[Kind.COLUMN]
        spaces = (pile for pile in columns if not self.line.position.cards(pile))
        for slot, pile in enumerate(columns):
            top = search.piles[search.nodes[number].piles[slot]].card
            self.piles[slot] = self._topped_by(top) or next(spaces, pile)

    def _homes(self, foundation: int) -> tuple[Pile, ...]:
        return self.rules.piles_of[Kind.FOUNDATION][(foundation - state.HOME) // self.rules.decks :: 4]

    def _has_gone(self, target: int, reached: int) -> bool:
        """Whether autoplay has already sent home the card that is to lie on so many."""
        if target < state.HOME or not isinstance(self.rules.home, Foundations):
            return False
        higher = sum(len(self.line.position.cards(pile)) > reached for pile in self._homes(target))
        return higher > (target - state.HOME) % self.rules.decks

    def _carry(self, source: int, target: int, size: int, reached: int, height: int) -> None:
        line = self.line
        if source >= state.HOME:
            pile = next(pile for pile in self._homes(source) if len(line.position.cards(pile)) == height)
        else:
            pile = self.piles[source]
        for _turn in range(2 * state.MOST_CARDS if self.is_open and pile == WASTE else 0):
            if len(line.position.waste) == height or self._has_gone(target, reached):
                break
            line.play(TURN)
        if self._has_gone(target, reached):
            return
        if len(line.position.cards(pile)) != height:
            raise IllegalMove(_("That card is already there."))
        home = Pile(Kind.FOUNDATION, target - state.HOME) if isinstance(self.rules.home, Steps) else HOME
        line.play(Move(pile, self.piles[target], size) if target < state.HOME else Move(pile, home))
