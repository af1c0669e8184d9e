"""The usual mistakes in programs for the contest's problem."""

from collections.abc import Sequence
from itertools import permutations, product

from games.engine import Card, Suit
from games.engine.cards import KING, SUIT_LABELS
from games.engine.words import Message, _

from .deck import FACE_UP_PLACES, NUMBERINGS, Deck

# Dealt a column at a time, the last card of each column shows.
_BY_COLUMNS = (1, 3, 6, 10, 15, 21, 28)
_DEALS_BY_COLUMNS = _("It deals column by column. Klondike is dealt row by row.")
_MISREADS_KINGS = _("It reads each king as the next suit: subtract 1 before dividing by 13.")
SUIT_ORDERS = {key: tuple(cards[ace].suit for ace in (1, 14, 27, 40)) for key, cards in NUMBERINGS.items()}

Answers = Sequence[tuple[Deck, Sequence[Card | None]]]


def usual_mistakes(answers: Answers, numbering: str) -> tuple[Message, ...]:
    """The fewest mistakes that together give every card of these answers; none if no such mistakes do."""
    answers = [(deck, cards) for deck, cards in answers if cards]
    right = SUIT_ORDERS[numbering]
    wrong = sum(a != b for deck, cards in answers for a, b in zip(cards, deck.face_ups, strict=True))
    # One card in another suit could be any slip.
    orders = permutations(right) if wrong > 1 else [right]
    guesses = product((FACE_UP_PLACES, _BY_COLUMNS), orders, (False, True))
    for places, order, kings in sorted(
        guesses, key=lambda g: (g[0] != FACE_UP_PLACES) + (g[1] != right) + g[2]
    ):
        if all(
            _gives(deck.cards[place - 1], card, right, order, kings)
            for deck, cards in answers
            for place, card in zip(places, cards, strict=True)
        ):
            suits = _(
                "It takes the suits as {given}. They are {right}.", given=listed(order), right=listed(right)
            )
            named = {
                _DEALS_BY_COLUMNS: places != FACE_UP_PLACES,
                suits: order != right,
                _MISREADS_KINGS: kings,
            }
            return tuple(mistake for mistake, is_made in named.items() if is_made)
    return ()


def _gives(
    dealt: Card, given: Card | None, right: Sequence[Suit], order: Sequence[Suit], kings: bool
) -> bool:
    slot = right.index(dealt.suit)
    if kings and dealt.rank == KING:
        # The remainder is 0, which may be printed as no rank at all; and the last king has no next suit.
        return given is None or (given.rank == KING and (slot == 3 or given.suit == order[slot + 1]))
    return given == Card.of(dealt.rank, order[slot])


def listed(suits: Sequence[Suit]) -> Message:
    first, second, third, fourth = (SUIT_LABELS[suit] for suit in suits)
    return _("{first}, {second}, {third}, {fourth}", first=first, second=second, third=third, fourth=fourth)
