"""Moves in words, for hints and for a screen reader."""

from collections.abc import Sequence

from .cards import Cards
from .moves import about, taker
from .piles import Move
from .position import Event, Happened, Position, Step
from .words import Message, _, listed, ngettext, together

MOST_NAMED = 4
_TOLD = {
    Happened.DRAWN: _("Drew: {cards}."),
    Happened.DEALT: _("New cards: {cards}."),
    Happened.TURNED_UP: _("Turned up {card}."),
    Happened.SHOWN: _("The stock shows {card}."),
    Happened.REFILLED: _("{card} filled {pile}."),
    Happened.FINISHED_RUN: _("A run is finished."),
}


def instruction(position: Position, move: Move) -> Message:
    """A legal move as advice, with no full stop: "Move the 7 of hearts to a free cell"."""
    return about(position, move, taker(position.rules, move).wording(position, move)[0])


def report(steps: Sequence[Step]) -> Message:
    """What a move and its automatic moves did, and which cards they showed."""
    before, move, _after, events = steps[0]
    is_draw = any(event.what is Happened.DRAWN for event in events)
    sentences = [] if is_draw else [about(before, move, taker(before.rules, move).wording(before, move)[1])]
    if homed := tuple(card for step in steps[1:] for card in step.cards_that(Happened.WENT_HOME)):
        many = ngettext("{count} card went home.", "{count} cards went home.", len(homed))
        sentences.append(many if len(homed) > MOST_NAMED else _("Home: {cards}.", cards=_listed(homed)))
    told = [event for step in steps for event in step.events if event.what in _TOLD and event.cards]
    return together([*sentences, *(_told(before, event) for event in told)])


def _told(position: Position, event: Event) -> Message:
    what, pile, cards = event
    return _TOLD[what].given(cards=_listed(cards), card=cards[0].phrase, pile=position.rules.phrase(pile))


def _listed(cards: Cards) -> Message:
    return listed(card.label for card in cards)
