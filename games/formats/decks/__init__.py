"""Deck files, in the format of the 1999 LSU high school programming contest.

Lines become rows of `cells`, `tables` are read across or down, `cutting` parts the cells into runs, and
`judging` makes a deck of each.
"""

from .deck import CONTEST_NUMBERING, NUMBERINGS, Deck
from .reading import MAX_DECKS, DeckFile, TwoReadings, read_decks, stream_decks

__all__ = [
    "CONTEST_NUMBERING",
    "MAX_DECKS",
    "NUMBERINGS",
    "Deck",
    "DeckFile",
    "TwoReadings",
    "read_decks",
    "stream_decks",
]
