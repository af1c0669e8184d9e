"""Putting a position together, and checking that its cards can lie so."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from .cards import ACE, DECK, Card
from .errors import InvalidPosition
from .piles import Pile
from .position import Draft, Position
from .rules import Rules
from .words import Message, _, ngettext, together

FAULTS_NAMED = 6


def arrange(
    rules: Rules, cards: Mapping[Pile, Sequence[Card]], face_down: Mapping[Pile, int] | None = None
) -> Position:
    """A position with these cards, each pile's top card last, and all its redeals left. It is not checked."""
    draft = Draft(rules.empty)
    for pile, held in cards.items():
        draft[pile] = tuple(held)
    for pile, count in (face_down or {}).items():
        draft.face_down[rules.index[pile]] = count
    if rules.home:
        rules.home.fill(draft)
    return draft.done()


def validate(position: Position) -> None:
    """Raise InvalidPosition unless the piles fit the rules and no card is missing or doubled."""
    rules = position.rules
    if not len(position.piles) == len(position.face_down) == len(rules.index):
        raise InvalidPosition(_("These are not the piles of {game}.", game=rules.name))
    check_cards(chain.from_iterable(position.piles), rules.deck)
    for fault in chain(_redeal_faults(position), *(part.faults(position) for part in rules.parts)):
        raise InvalidPosition(fault)


def _redeal_faults(position: Position) -> Iterable[Message]:
    rules, left, most = position.rules, position.redeals, position.rules.empty.redeals
    if (left is None) != (most is None) or not 0 <= (left or 0) <= (most or 0):
        yield _("The passes or redeals that are left do not fit these rules.")
    whole = sorted(rules.as_played(DECK * rules.decks)) if position.orders else []
    if len(position.orders) != (left if rules.shuffles > 1 else 0) or any(
        sorted(each) != whole for each in position.orders
    ):
        yield _("Each redeal that is left needs one shuffle of the whole deck.")
    if not ACE <= position.base <= (rules.ranks if rules.has_base else ACE):
        yield _("{game} cannot have that base rank.", game=rules.name)


def check_cards(cards: Iterable[Card], deck: Iterable[Card]) -> None:
    """Name the cards that are doubled or missing."""
    held, wanted = Counter(cards), Counter(deck)
    if not all(isinstance(card, Card) for card in held):
        raise InvalidPosition(_("A pile holds something that is not a card."))
    if held == wanted:
        return
    faults = [
        ngettext(
            "{card} appears {count} time.", "{card} appears {count} times.", held[card], card=card.phrase
        )
        if wanted[card]
        else _("{card} is not in this game.", card=card.phrase)
        for card in DECK
        if held[card] > wanted[card]
    ]
    faults += [
        _("{card} is missing.", card=card.phrase)
        if wanted[card] == 1
        else _(
            "{card} should appear {wanted} times, not {found}.",
            card=card.phrase,
            wanted=wanted[card],
            found=held[card],
        )
        for card in DECK
        if held[card] < wanted[card]
    ]
    if (more := len(faults) - FAULTS_NAMED) > 0:
        faults[FAULTS_NAMED:] = [
            ngettext("{count} more card is wrong.", "{count} more cards are wrong.", more)
        ]
    raise InvalidPosition(together(faults))
