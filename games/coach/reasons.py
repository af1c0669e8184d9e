"""What a hinted move is for, worked out from the line that it begins. No hidden card is named."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from games.engine import TURN, Card, Kind, Move, Pile, Position
from games.engine.moves import landing, make, movable_run
from games.engine.position import Happened, Step
from games.engine.words import Message, _, ngettext

# How many moves ahead a purpose is looked for, not counting turns of the stock.
HORIZON = 8


class Purpose(Enum):
    WIN = _("That wins.")
    FINISH_RUN = _("That finishes a run.")
    TURN_UP = _("The aim is to turn up a face-down card.")
    FREE = _("The aim is to free {card}.")
    EMPTY = _("The aim is to empty {pile}.")
    MAKE_PLACE = _("The aim is to make a place for {card}.")
    REACH = _("The aim is to reach {card}.")
    REACH_SOME = _("The aim is to reach a card that helps.")
    LOOK = _("The aim is to see what it holds.")
    NEW_CARDS = _("The aim is to bring other cards into play.")
    LET_HOME = _("Then {card} can follow it.")
    RUN = None


class Reason(NamedTuple):
    purpose: Purpose
    by: int  # how many moves of the line bring it about
    card: Card | None = None
    pile: Pile | None = None

    def words(self, position: Position) -> Message:
        if not self.purpose.value:
            return ngettext(
                "You can play {count} card in a row.", "You can play {count} cards in a row.", self.by
            )
        card, pile = self.card and self.card.phrase, self.pile and position.rules.phrase(self.pile)
        words: Message = self.purpose.value
        return words.given(card=card, pile=pile)


def reason_for(position: Position, line: Sequence[Move], *, stock_seen: bool) -> Reason | None:
    """None where the line shows no purpose soon enough to be worth telling."""
    plays = [index for index, move in enumerate(line) if move != TURN][:HORIZON]
    if line[0] == TURN and not (plays and position.rules.draw):
        return Reason(Purpose.LOOK if line[1:] and not plays else Purpose.NEW_CARDS, 1)
    steps: list[Step] = []
    for move in line[: plays[-1] + 1]:
        steps.append(make(steps[-1].after if steps else position, move))
    if line[0] == TURN:
        return _reach(steps[plays[0]], plays[0] + 1, stock_seen)
    if steps[0].after.is_won:
        return Reason(Purpose.WIN, 1)
    if steps[0].did(Happened.FINISHED_RUN):
        return Reason(Purpose.FINISH_RUN, 1)
    if steps[0].did(Happened.TURNED_UP):
        return Reason(Purpose.TURN_UP, 1)
    in_view = {card for pile in position.rules.piles for card in position.face_up(pile)}
    in_view.update(position.stock if stock_seen else ())
    found = [_uncovers(steps[0]), _run(steps), _digs(steps), _prepares(steps)]
    found += [Reason(Purpose.EMPTY, 1, pile=line[0].source)] * (line[0].source.kind is Kind.CELL)
    return next((each for each in found if each and (not each.card or each.card in in_view)), None)


def _reach(step: Step, by: int, stock_seen: bool) -> Reason:
    piles = (step.move.source, step.move.target)[: step.move.size]
    cards = [step.before.cards(pile)[-1] for pile in piles if pile.kind in (Kind.STOCK, Kind.WASTE)]
    return Reason(Purpose.REACH, by, cards[0]) if cards and stock_seen else Reason(Purpose.REACH_SOME, by)


def _digs(steps: list[Step]) -> Reason | None:
    """What comes of taking cards off the first move's pile, before anything is put back on it."""
    source = steps[0].move.source
    if source.kind not in (Kind.COLUMN, Kind.WASTE, Kind.PLACE) or steps[0].before.rules.pairs:
        return None
    for number, step in enumerate(steps, 1):
        before, move, after, _events = step
        if move == TURN and after.cards(source) != before.cards(source):
            return None
        if move.target == source:
            return Reason(Purpose.MAKE_PLACE, number, before.cards(move.source)[-move.size])
        if move.source != source:
            continue
        if number > 1 and move.goes_home:
            return Reason(Purpose.FREE, number, before.cards(source)[-1])
        if step.did(Happened.TURNED_UP):
            return Reason(Purpose.TURN_UP, number)
        if source.kind is Kind.COLUMN and not after.cards(source):
            return Reason(Purpose.EMPTY, number, pile=source)
    return None


def _prepares(steps: list[Step]) -> Reason | None:
    """The next card to go where the first move's cards went."""
    target = landing(steps[0].before, steps[0].move)
    if steps[0].before.rules.pairs or not steps[0].after.face_up(target):
        return None
    for number, (before, move, after, _events) in enumerate(steps[1:], 2):
        if move.source == target or (move == TURN and after.cards(target) != before.cards(target)):
            return None
        if move != TURN and landing(before, move) == target:
            purpose = Purpose.LET_HOME if move.goes_home else Purpose.MAKE_PLACE
            return Reason(purpose, number, before.cards(move.source)[-move.size])
    return None


def _uncovers(step: Step) -> Reason | None:
    before, after = step.before, step.after
    for pile in before.rules.piles_of[Kind.PLACE]:
        if before.cards(pile) and not movable_run(before, pile) and (freed := movable_run(after, pile)):
            return Reason(Purpose.FREE, 1, freed[0])
    return None


def _run(steps: list[Step]) -> Reason | None:
    length = next((index for index, step in enumerate(steps) if step.move == TURN), len(steps))
    return Reason(Purpose.RUN, length) if length > 1 and steps[0].before.rules.layout.counts_run else None
