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
    for fault in _faults(position):
        raise InvalidPosition(fault.given(game=rules.name))


def _faults(position: Position) -> Iterable[Message]:
    rules, left, most = position.rules, position.redeals, position.rules.empty.redeals
    if (left is None) != (most is None) or not 0 <= (left or 0) <= (most or 0):
        yield _("The passes or redeals that are left do not fit these rules.")
    whole = sorted(rules.as_played(DECK * rules.decks)) if rules.shuffles > 1 else []
    if list(map(sorted, position.orders)) != [whole] * (left or 0) * (rules.shuffles > 1):
        yield _("Each redeal that is left needs one shuffle of the whole deck.")
    if not ACE <= position.base <= (rules.ranks if rules.has_base else ACE):
        yield _("{game} cannot have that base rank.")
    for pile in rules.index:
        for fault in rules.group_of[pile.kind].faults(position, pile):
            yield fault.given(pile=rules.phrase(pile))


def check_cards(cards: Iterable[Card], deck: Iterable[Card]) -> None:
    """Name the cards that are doubled or missing."""
    held, wanted = Counter(cards), Counter(deck)
    if not all(isinstance(card, Card) for card in held):
        raise InvalidPosition(_("A pile holds something that is not a card."))
    if held == wanted:
        return
    wrong = [*sorted(held - wanted), *sorted(wanted - held)]
    faults = [_miscount(held[card], wanted[card]).given(card=card.phrase) for card in wrong[:FAULTS_NAMED]]
    if (more := len(wrong) - FAULTS_NAMED) > 0:
        faults.append(ngettext("{count} more card is wrong.", "{count} more cards are wrong.", more))
    raise InvalidPosition(together(faults))


def _miscount(found: int, wanted: int) -> Message:
    if not wanted:
        return _("{card} is not in this game.")
    if found > wanted:
        return ngettext("{card} appears {count} time.", "{card} appears {count} times.", found)
    lacking = _("{card} should appear {wanted} times, not {found}.", wanted=wanted, found=found)
    return _("{card} is missing.") if wanted == 1 else lacking
