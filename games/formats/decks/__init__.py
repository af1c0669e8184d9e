"""Deck files, in the format of the 1999 LSU high school programming contest.

A line is split into cells (`cells`), the file's style is settled from its first lines (`rows`), the cells are
put in order (`orders`) and cut into decks (`cutting`), and each deck is judged (`judging`).
"""

from .deck import CONTEST_NUMBERING, NUMBERINGS, Deck
from .reading import MAX_DECKS, DeckFile, Direction, read_decks, stream_decks

__all__ = [
    "CONTEST_NUMBERING",
    "MAX_DECKS",
    "NUMBERINGS",
    "Deck",
    "DeckFile",
    "Direction",
    "read_decks",
    "stream_decks",
]
