"""What a hinted move is for, worked out from the line that it begins. No hidden card is named."""

from collections.abc import Sequence

from games.engine import TURN, Kind, Move, Position
from games.engine.moves import landing, make, movable_run
from games.engine.position import Happened, Step
from games.engine.words import Message, _, ngettext

# How many moves ahead a purpose is looked for, not counting turns of the stock.
HORIZON = 8
TURN_UP = _("The aim is to turn up a face-down card.")
FREE = _("The aim is to free {card}.")
EMPTY = _("The aim is to empty {pile}.")
MAKE_PLACE = _("The aim is to make a place for {card}.")


def reason_for(position: Position, line: Sequence[Move], *, stock_seen: bool) -> Message | None:
    """None where the line shows no purpose soon enough to be worth telling."""
    plays = [index for index, move in enumerate(line) if move != TURN][:HORIZON]
    if line[0] == TURN and not (plays and position.rules.draw):
        if line[1:] and not plays:
            return _("The aim is to see what it holds.")
        return _("The aim is to bring other cards into play.")
    steps: list[Step] = []
    for move in line[: plays[-1] + 1]:
        steps.append(make(steps[-1].after if steps else position, move))
    if line[0] == TURN:
        return _reach(steps[plays[0]], stock_seen)
    if steps[0].after.is_won:
        return _("That wins.")
    if steps[0].did(Happened.FINISHED_RUN):
        return _("That finishes a run.")
    if steps[0].did(Happened.TURNED_UP):
        return TURN_UP
    in_view = [card for pile in position.rules.piles for card in position.face_up(pile)]
    may_name = {None, *(card.phrase for card in (*in_view, *(position.stock if stock_seen else ())))}
    found = [_uncovers(steps[0]), _run(steps), _digs(steps), _prepares(steps)]
    if line[0].source.kind is Kind.CELL:
        found.append(EMPTY.given(pile=position.rules.phrase(line[0].source)))
    return next((each for each in found if each and dict(each.values).get("card") in may_name), None)


def _reach(step: Step, stock_seen: bool) -> Message:
    for pile in (step.move.source, step.move.target)[: step.move.size]:
        if stock_seen and pile.kind in (Kind.STOCK, Kind.WASTE):
            return _("The aim is to reach {card}.", card=step.before.cards(pile)[-1].phrase)
    return _("The aim is to reach a card that helps.")


def _digs(steps: list[Step]) -> Message | None:
    """What comes of taking cards off the first move's pile, before anything is put back on it."""
    source = steps[0].move.source
    if source.kind not in (Kind.COLUMN, Kind.WASTE, Kind.PLACE) or steps[0].before.rules.pairs:
        return None
    for number, step in enumerate(steps, 1):
        before, move, after, _events = step
        if move == TURN and after.cards(source) != before.cards(source):
            return None
        if move.target == source:
            return MAKE_PLACE.given(card=before.cards(move.source)[-move.size].phrase)
        if move.source != source:
            continue
        if number > 1 and move.goes_home:
            return FREE.given(card=before.cards(source)[-1].phrase)
        if step.did(Happened.TURNED_UP):
            return TURN_UP
        if source.kind is Kind.COLUMN and not after.cards(source):
            return EMPTY.given(pile=before.rules.phrase(source))
    return None


def _prepares(steps: list[Step]) -> Message | None:
    """The next card to go where the first move's cards went."""
    target = landing(steps[0].before, steps[0].move)
    if steps[0].before.rules.pairs or not steps[0].after.face_up(target):
        return None
    for before, move, after, _events in steps[1:]:
        if move.source == target or (move == TURN and after.cards(target) != before.cards(target)):
            return None
        if move != TURN and landing(before, move) == target:
            words = _("Then {card} can follow it.") if move.goes_home else MAKE_PLACE
            return words.given(card=before.cards(move.source)[-move.size].phrase)
    return None


def _uncovers(step: Step) -> Message | None:
    before, after = step.before, step.after
    for pile in before.rules.piles_of[Kind.PLACE]:
        if before.cards(pile) and not movable_run(before, pile) and (freed := movable_run(after, pile)):
            return FREE.given(card=freed[0].phrase)
    return None


def _run(steps: list[Step]) -> Message | None:
    length = next((index for index, step in enumerate(steps) if step.move == TURN), len(steps))
    words = ngettext("You can play {count} card in a row.", "You can play {count} cards in a row.", length)
    return words if length > 1 and steps[0].before.rules.layout.counts_run else None
