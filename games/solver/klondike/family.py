"""Klondike: beams to find a win, and complete searches of the game and of an easier one to prove a loss."""

from collections.abc import Iterator
from itertools import pairwise

from games.engine import HOME, TURN, Card, Kind, Move, Pile, Position, Rules
from games.engine.cards import DECK, KING

from ..family import Attempt, Family, beams
from ..lines import Line
from ..search.cardsets import (
    at_home,
)
from ..search.loop import (
    MAX_STATES,
    START,
)
from ..weights import perturbed
from . import weights
from .moves import (
    MOST_PASSES,
    STARTS_COLUMN,
    STARTS_RUN,
    UNLIMITED,
    KlondikeNode,
    KlondikeSearch,
    card_of,
    goes_to_column,
)
from .sampling import count_wins
from .search import advance


def _runs(position: Position, slot: int) -> list[tuple[Card, ...]]:
    """A column in the pieces that come free together. On a pasted board the face-up cards may be several."""
    column, down = position.columns[slot], position.face_down[slot]
    starts = [
        n for n in range(len(column)) if n <= down or column[n] not in position.rules.builds[column[n - 1]]
    ]
    return [column[start:end] for start, end in pairwise([*starts, len(column)])]


def _turn_to(line: Line, card: Card) -> None:
    while card in line.position.stock + line.position.waste[:-1]:
        line.play(TURN)


def _put_down(line: Line, card: Card) -> bool:
    """Move a card, with those on it, to a column that takes it, if there is one."""
    source, size = line.find(card)
    for slot, column in enumerate(line.position.columns):
        if card in line.position.rules.builds[column[-1]] if column else card.rank == KING:
            line.play(Move(source, Pile(Kind.COLUMN, slot), size))
            return True
    return False


def _send_home(line: Line, card: Card) -> bool:
    """Send a card home, first moving what lies on it to its twin. Says whether that could be done."""
    _turn_to(line, card)
    source, size = line.find(card)
    if source.kind is Kind.COLUMN and size > 1:
        run = _runs(line.position, source.slot)[-1]
        if card not in run or not _put_down(line, run[1 - size]):
            return False
    if line.find(card)[0] == source and source.kind is not Kind.FOUNDATION:
        line.play(Move(source, HOME))
    return True


class Klondike(Family[KlondikeSearch]):
    struct = KlondikeSearch
    budget = 5_000_000
    short_budget = 200_000

    def represents(self, rules: Rules) -> bool:
        return rules.draw > 0 and (rules.setting("passes") or 0) <= MOST_PASSES

    def load(self, search: KlondikeSearch, position: Position) -> None:
        start, talon, layout = search.nodes[0], position.waste + position.stock, []
        for slot in range(len(position.columns)):
            for number, run in enumerate(_runs(position, slot)):
                layout += [run[0] | STARTS_RUN | (0 if number else STARTS_COLUMN), *run[1:]]
        search.layout[: len(layout) + 1] = [*layout, STARTS_COLUMN]
        search.dealt[: len(talon)] = talon
        search.layout_size, search.talon_size = len(layout), len(talon)
        search.column_count, search.draw = len(position.columns), position.rules.draw
        search.redeals = UNLIMITED if position.redeals is None else position.redeals
        start.home, start.waste = at_home(position), len(position.waste)

    def advance(self, search: KlondikeSearch, states: int) -> int:
        return advance(search, states)

    def attempts(self, rules: Rules) -> Iterator[Attempt]:
        # Drawing singly with unlimited passes, the talon really is open. Otherwise that game is easier.
        relaxed = rules.draw > 1 or rules.setting("passes") is not None
        yield Attempt(weights.SHORT, width=100)
        if relaxed:
            yield Attempt(weights.COMPLETE, 5000)
            yield Attempt(weights.OPEN, 10_000, relaxed=True)
        yield Attempt(weights.WIN, width=300)
        yield Attempt(weights.OPEN, 200_000, relaxed=relaxed)
        for seed in range(3):
            yield Attempt(perturbed(weights.WIN, seed), width=500 << seed)
        yield Attempt(weights.COMPLETE if relaxed else weights.OPEN)
        yield Attempt(weights.WIN, width=MAX_STATES // 50)

    def short_attempts(self, rules: Rules, budget: int) -> Iterator[Attempt]:
        return beams(weights.SHORT, budget, layers=45)

    def count_wins(self, search: KlondikeSearch, rules: Rules, samples: int, states: int) -> int:
        is_open = rules.draw == 1 and rules.setting("passes") is None
        search.weights = weights.OPEN if is_open else weights.COMPLETE
        search.appeal = (
            weights.ONE_PASS
            if rules.setting("passes") == 1
            else weights.DRAW_1
            if is_open
            else weights.DRAW_3
        )
        return count_wins(search, samples, states)

    def follow(self, line: Line, node: KlondikeNode) -> None:
        if node.move != START:
            card = DECK[card_of(node.move)]
            _turn_to(line, card)
            (_put_down if goes_to_column(node.move) else _send_home)(line, card)
        while any(
            _send_home(line, card)
            for card in DECK
            if node.home >> card & 1 and len(line.position.of(Kind.FOUNDATION)[card.suit]) == card.rank - 1
        ):
            pass


FAMILY = Klondike()
