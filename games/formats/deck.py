"""One deck of a deck file: its cards, what shows when it is dealt, and what is wrong with it."""

from operator import ne
from random import Random
from typing import NamedTuple

from games.engine import Card, Rules, Suit
from games.engine.cards import ACE, DECK, KING
from games.engine.options import counted

from .deck_rows import Entry
from .errors import FormatError, Notice, quoted

# Klondike is dealt row by row, and the first card of each row shows.
FACE_UP_PLACES = (1, 8, 14, 19, 23, 26, 28)
FEWEST_CARDS, MOST_CARDS = FACE_UP_PLACES[-1], len(DECK)
MOST_ERRORS = 5

Numbering = dict[int | None, Card]
NUMBERINGS: dict[str, Numbering] = {
    key: dict(enumerate((Card.of(rank, suit) for suit in suits for rank in range(ACE, KING + 1)), 1))
    for key, suits in {
        "hdcs": (Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS, Suit.SPADES),
        "cdhs": (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES),
    }.items()
}
CONTEST_NUMBERING = "hdcs"


class Deck(NamedTuple):
    number: int  # its place in the file, from 1
    line: int  # where it begins
    cards: tuple[Card, ...]  # in dealing order; none if there are errors
    warnings: tuple[Notice, ...] = ()
    errors: tuple[Notice, ...] = ()

    @property
    def face_ups(self) -> tuple[Card, ...]:
        return tuple(self.cards[place - 1] for place in FACE_UP_PLACES) if self.cards else ()

    @property
    def text(self) -> str:
        """The contest's line for this deck; empty if there are errors."""
        names = ", ".join(card.name for card in self.face_ups)
        return f"Game {self.number}: {names}\n" if names else ""

    @property
    def playable(self) -> bool:
        return 0 < len(self.cards) == len(set(self.cards))

    @property
    def missing(self) -> tuple[Card, ...]:
        return tuple(sorted(set(DECK).difference(self.cards)))

    def can_start(self, rules: Rules) -> bool:
        """Whether this game can be dealt, if need be with the missing cards at the bottom of its stock."""
        needed = sum(rules.depths) if rules.draw and rules.home_sources else MOST_CARDS
        return self.playable and rules.decks == 1 and len(self.cards) >= needed

    def completed(self, chance: Random) -> tuple[Card, ...]:
        """All 52 cards, with the missing ones shuffled after the rest. Raises FormatError if unplayable."""
        if not self.playable:
            cause = "has errors" if self.errors else "repeats a card"
            raise FormatError(f"Deck {self.number} {cause}, so it cannot be played.")
        return (*self.cards, *chance.sample(self.missing, len(self.missing)))


def make_deck(number: int, entries: list[Entry], size: int, end: Entry, numbering: Numbering) -> Deck:
    """Judge a deck of `size` entries, of which the first are given. `end` is its 0, or else its last."""
    line = (entries[0] if entries else end).line
    cards = [card for entry in entries if (card := entry.card or numbering.get(entry.number))]
    if len(cards) < size or not FEWEST_CARDS <= size <= MOST_CARDS:
        return Deck(number, line, (), errors=_errors(entries, size, end))
    if listed := _numbered_list(entries, cards):
        cards, warnings = (
            listed,
            [Notice("The numbers only count the cards, so their names were used.", line)],
        )
    else:
        warnings = _apply_notes(entries, cards)
    warnings += _repeats(entries, cards)
    return Deck(number, line, tuple(cards), tuple(sorted(warnings, key=lambda notice: notice.line or 0)))


def _errors(entries: list[Entry], size: int, end: Entry) -> tuple[Notice, ...]:
    errors: list[Notice] = []
    for entry in entries:
        if not entry.is_card and len(errors) < MOST_ERRORS:
            fault = "is not a number or a card" if entry.is_word else "is out of range"
            errors.append(Notice(f"{quoted(entry.text)} {fault}. Cards are numbered 1 to 52.", entry.line))
    cards = [entry for entry in entries if entry.is_card]
    if len(cards) > MOST_CARDS:
        extra = cards[MOST_CARDS]
        cause = f"The deck has {size:,} cards, and 52 is the most: {quoted(extra.text)} is the 53rd."
        errors.append(Notice(f"{cause} Is a 0 missing?", extra.line))
    elif size < FEWEST_CARDS and not errors:
        cause = f"The deck ends at {quoted(end.text)} with {counted(size, 'card')}, but needs at least 28."
        errors.append(Notice(cause, end.line))
    return tuple(errors)


def _numbered_list(entries: list[Entry], cards: list[Card]) -> list[Card]:
    """The cards of a list such as "1. 3D", "2. KS", where nearly every number would belie its note."""
    notes = [entry.note for place, entry in enumerate(entries, 1) if entry.note and entry.number == place]
    return notes if len(notes) == len(cards) and 2 * sum(map(ne, notes, cards)) > len(cards) else []


def _apply_notes(entries: list[Entry], cards: list[Card]) -> list[Notice]:
    """Warn of each note that disagrees with its number, and let it mend `cards` where it can."""
    warnings = []
    for index, entry in enumerate(entries):
        card, note = cards[index], entry.note
        if note and note != card:
            outcome = "The number stands."
            if cards.count(card) > 1 and note not in cards:
                cards[index] = note
                outcome = f"The note was used, because the deck has another {card.name} and no {note.name}."
            cause = f"{quoted(entry.text)} is the {card.name}, but its note says {note.name}. {outcome}"
            warnings.append(Notice(cause, entry.line))
    return warnings


def _repeats(entries: list[Entry], cards: list[Card]) -> list[Notice]:
    if len(set(cards)) == len(cards):
        return []
    warnings = []
    for index, (entry, card) in enumerate(zip(entries, cards, strict=True)):
        if (first := cards.index(card)) < index:
            cause = f"{quoted(entry.text)} repeats the {card.name} of line {entries[first].line}."
            warnings.append(Notice(f"{cause} The deck cannot be played.", entry.line))
    return warnings
