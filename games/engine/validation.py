"""Checks on a position that every family shares."""

from collections import Counter
from collections.abc import Iterable

from .cards import DECK, Card
from .options import counted

FAULTS_NAMED = 6


class InvalidPosition(ValueError):
    """The cards cannot lie like this under these rules."""


def check_count(game: str, noun: str, found: int, wanted: int) -> None:
    if found != wanted:
        raise InvalidPosition(f"{game} has {counted(wanted, noun)} here, not {found}.")


def check_passes(passes: int | None, redeals: int | None) -> None:
    if passes is None:
        if redeals is not None:
            raise InvalidPosition("The passes left are counted, but these rules allow unlimited passes.")
    elif redeals is None or not 0 <= redeals < passes:
        raise InvalidPosition(f"These rules allow {counted(passes, 'pass', 'passes')} through the stock.")


def check_cards(cards: Iterable[Card], deck: Iterable[Card]) -> None:
    """Name the cards that are doubled or missing."""
    held, wanted = Counter(cards), Counter(deck)
    if not all(isinstance(card, Card) for card in held):
        raise InvalidPosition("A pile holds something that is not a card.")
    faults = [
        f"the {card.name} " + (f"appears {held[card]} times" if wanted[card] else "is not in this game")
        for card in DECK
        if held[card] > wanted[card]
    ]
    for card in DECK:
        if (lacking := wanted[card] - held[card]) > 0:
            which = "the" if not held[card] else "one" if lacking == 1 else "more than one"
            faults.append(f"{which} {card.name} is missing")
    if faults:
        more = f"; and {len(faults) - FAULTS_NAMED} more" if len(faults) > FAULTS_NAMED else ""
        raise InvalidPosition("; ".join(faults[:FAULTS_NAMED]).capitalize() + more + ".")
