"""Positions for tests."""

import random
from collections import Counter

from games.engine import Position, deal, legal_moves, play
from games.engine.cards import CARDS_BY_CODE
from games.engine.catalogue import every_rules, options_key

EVERY_RULES = list(every_rules())
# The games in which cards go home one at a time.
BUILDING_RULES = [rules for rules in EVERY_RULES if rules.home_sources]


def rules_id(rules):
    return f"{rules.key}?{options_key(rules)}".rstrip("?")


def cards(text):
    return tuple(CARDS_BY_CODE[code] for code in text.split())


def arranged(rules, *columns, cells="", home=None, stock="", waste="", fill=False):
    """A position that may lack cards. `|` in a column follows its face-down cards.

    `home` gives the foundations' ranks; by default they are empty. `fill` buries the unused cards in the
    columns that are not given, which makes the position whole.
    """
    piles = [cards(text.replace("|", " ")) for text in columns]
    down = [len(cards(text.partition("|")[0])) if "|" in text else 0 for text in columns]
    spare = len(rules.depths) - len(piles)
    position = Position(
        rules,
        columns=(*piles, *[()] * spare),
        face_down=(*down, *[0] * spare),
        cells=(*cards(cells), *[None] * rules.cells)[: rules.cells],
        foundations=home or rules.empty_foundations(),
        stock=cards(stock),
        waste=cards(waste),
        redeals=None if rules.passes is None else rules.passes - 1,
    )
    if fill:
        used = Counter(card for pile in rules.piles for card in position.cards(pile))
        unused = sorted((Counter(rules.deck) - used).elements())
        position = position._replace(columns=(*piles, *(tuple(unused[n::spare]) for n in range(spare))))
    return position


def patterned(rules, *rows, stock="", waste=""):
    """A pyramid or peaks, from the top row down. `-` has gone, and so have the rows left out."""
    places = [cards(code) if code != "-" else () for code in " ".join(rows).split()]
    position = deal(rules, 1)._replace(
        columns=(*places, *[()] * (28 - len(places))), stock=cards(stock), waste=cards(waste)
    )
    down = [
        int(dealt and rules.is_covered(position, spot.pile))
        for dealt, spot in zip(rules.face_down(), rules.pattern, strict=True)
    ]
    return position._replace(face_down=tuple(down))


def random_walk(rules, seed, length):
    """Yield (before, move, after) along random legal moves from a numbered deal."""
    chance, position = random.Random(seed), deal(rules, seed)
    for _ in range(length):
        moves = legal_moves(position)
        if not moves:
            return
        move = chance.choice(moves)
        before, position = position, play(position, move)
        yield before, move, position
