"""Decks for tests, as lists of the contest's numbers."""

import random

from games.formats.decks import NUMBERINGS

CARD_OF = NUMBERINGS["hdcs"]


def numbers(seed, size=52):
    return random.Random(seed).sample(range(1, 53), size)


def cards_of(deck):
    return tuple(CARD_OF[number] for number in deck)


def flat(*decks):
    """Every entry of a clean file."""
    return [*(number for deck in decks for number in (*deck, 0)), -1]


def lines(entries, form="{}"):
    return "".join(form.format(entry) + "\n" for entry in entries)


def clean(*decks):
    return lines(flat(*decks))
