"""What a hinted move is for, worked out from the line that it begins. No hidden card is named."""

from collections.abc import Sequence
from enum import Enum
from itertools import accumulate
from typing import NamedTuple

from games.engine import HOME, TURN, Card, Kind, Move, Pile, Position
from games.engine.moves import apply, movable_run
from games.engine.options import counted

# How many moves ahead a purpose is looked for, not counting turns of the stock.
HORIZON = 8


class Purpose(Enum):
    WIN = "to win"
    FINISH_RUN = "to finish a run"
    TURN_UP = "to turn up a face-down card"
    FREE = "to free the {card}"
    EMPTY = "to empty {pile}"
    MAKE_PLACE = "to make a place for the {card}"
    REACH = "to reach the {card}"
    LET_HOME = "so that the {card} can follow it"
    RUN = "to play {count} in a row"


class Reason(NamedTuple):
    purpose: Purpose
    by: int  # how many moves of the line bring it about
    card: Card | None = None
    pile: Pile | None = None

    def __str__(self) -> str:
        card, pile = self.card and self.card.name, self.pile and self.pile.label
        return str(self.purpose.value.format(card=card, pile=pile, count=counted(self.by, "card")))


def reason_for(position: Position, line: Sequence[Move], *, stock_seen: bool) -> Reason | None:
    """None where the line shows no purpose soon enough to be worth telling."""
    plays = [index for index, move in enumerate(line) if move != TURN][:HORIZON]
    if not plays:
        return None
    line = line[: plays[-1] + 1]
    path = list(accumulate(line, apply, initial=position))
    if line[0] == TURN:
        return _reach(path, line, plays[0]) if stock_seen else None
    if path[1].is_won:
        return Reason(Purpose.WIN, 1)
    if not position.rules.home_sources and path[1].foundations != position.foundations:
        return Reason(Purpose.FINISH_RUN, 1)
    if path[1].face_down != position.face_down:
        return Reason(Purpose.TURN_UP, 1)
    in_view = {card for pile in position.rules.piles for card in _face_up(position, pile)}
    in_view.update(position.stock if stock_seen else ())
    if position.rules.layout.names_cards:
        found = [_uncovers(path), _run(path, line)]
    else:
        found = [_digs(path, line), _prepares(path, line), _vacates(line[0])]
    return next((each for each in found if each and (not each.card or each.card in in_view)), None)


def _face_up(position: Position, pile: Pile) -> tuple[Card, ...]:
    return position.cards(pile)[position.rules.hidden_in(position, pile) :]


def _reach(path: list[Position], line: Sequence[Move], index: int) -> Reason | None:
    talon = [
        pile
        for pile in line[index][: line[index].size]
        if isinstance(pile, Pile) and pile.kind in (Kind.STOCK, Kind.WASTE)
    ]
    return Reason(Purpose.REACH, index + 1, path[index].cards(talon[0])[-1]) if talon else None


def _digs(path: list[Position], line: Sequence[Move]) -> Reason | None:
    """What comes of taking cards off the first move's pile, before anything is put back on it."""
    source = line[0].source
    if source.kind not in (Kind.COLUMN, Kind.WASTE):
        return None
    for index, move in enumerate(line):
        before, after = path[index], path[index + 1]
        if move == TURN and (source.kind is Kind.WASTE or after.columns != before.columns):
            return None
        if move.target == source:
            return Reason(Purpose.MAKE_PLACE, index + 1, before.cards(move.source)[-move.size])
        if move.source != source:
            continue
        if index and move.target == HOME:
            return Reason(Purpose.FREE, index + 1, before.cards(source)[-1])
        if after.face_down != before.face_down:
            return Reason(Purpose.TURN_UP, index + 1)
        if source.kind is Kind.COLUMN and not after.cards(source):
            return Reason(Purpose.EMPTY, index + 1, pile=source)
    return None


def _prepares(path: list[Position], line: Sequence[Move]) -> Reason | None:
    """The next card to go where the first move's cards went."""
    first, target = path[0].cards(line[0].source)[-1], line[0].target
    for index, move in enumerate(line[1:], 1):
        if move.source == target or (move == TURN and path[index].columns != path[index + 1].columns):
            return None
        if move != TURN and move.target == target:
            card = path[index].cards(move.source)[-move.size]
            if target != HOME:
                return Reason(Purpose.MAKE_PLACE, index + 1, card)
            if card == first + 4:
                return Reason(Purpose.LET_HOME, index + 1, card)
    return None


def _vacates(move: Move) -> Reason | None:
    return Reason(Purpose.EMPTY, 1, pile=move.source) if move.source.kind is Kind.CELL else None


def _uncovers(path: list[Position]) -> Reason | None:
    for pile in path[0].rules.sources():
        if (
            pile.kind is Kind.PLACE
            and not movable_run(path[0], pile)
            and (freed := movable_run(path[1], pile))
        ):
            return Reason(Purpose.FREE, 1, freed[0])
    return None


def _run(path: list[Position], line: Sequence[Move]) -> Reason | None:
    length = next((index for index, move in enumerate(line) if move == TURN), len(line))
    return Reason(Purpose.RUN, length) if length > 1 and path[0].rules.layout.counts_run else None
