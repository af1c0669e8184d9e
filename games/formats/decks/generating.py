"""A file of random decks, for testing programs that solve the contest's problem."""

from collections.abc import Iterator
from random import Random

from .deck import FACE_UP_PLACES, FEWEST_CARDS, MOST_CARDS

# The ace and the king of each suit, where a program's arithmetic goes wrong.
BOUNDARIES = (1, 13, 14, 26, 27, 39, 40, 52)


def random_deck_file(count: int, chance: Random) -> Iterator[str]:
    """The text, a deck at a time. The first two have the fewest and most cards, and show every boundary."""
    edge_cases = [(FEWEST_CARDS, BOUNDARIES[1:]), (MOST_CARDS, BOUNDARIES[:-1])]
    for index in range(count):
        if index < len(edge_cases):
            size, showing = edge_cases[index]
            numbers = chance.sample(
                [n for n in range(1, MOST_CARDS + 1) if n not in showing], size - len(showing)
            )
            # Other readers may take a first card that equals the number of decks for a count.
            for place, number in zip(FACE_UP_PLACES, sorted(showing, key=lambda n: n == count), strict=True):
                numbers.insert(place - 1, number)
        else:
            numbers = chance.sample(range(1, MOST_CARDS + 1), chance.randint(FEWEST_CARDS, MOST_CARDS))
        yield "".join(f"{number}\n" for number in (*numbers, 0))
    yield "-1\n"
