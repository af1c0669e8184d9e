"""Positions for tests."""

import random
from collections import Counter
from dataclasses import replace
from itertools import chain

from games.engine import Kind, deal, legal_moves, play
from games.engine.cards import CARDS_BY_CODE
from games.engine.catalogue import every_rules, options_key
from games.engine.parts import Foundations
from games.engine.piles import STOCK, WASTE
from games.engine.position import Draft
from games.engine.validation import arrange

EVERY_RULES = list(every_rules())
# The games in which cards go home one at a time, by suit.
BUILDING_RULES = [rules for rules in EVERY_RULES if isinstance(rules.home, Foundations)]


def rules_id(rules):
    return f"{rules.key}?{options_key(rules)}".rstrip("?")


def cards(text):
    return tuple(CARDS_BY_CODE[code] for code in text.split())


def at_home(position):
    """How many cards each foundation holds."""
    return tuple(map(len, position.of(Kind.FOUNDATION)))


def changed(position, piles):
    """The position with other cards in some piles, each with its top card last."""
    draft = Draft(position)
    for pile, held in piles.items():
        draft[pile] = tuple(held)
    return draft.done()


def _talon(stock, waste):
    return {pile: held for pile, held in ((STOCK, cards(stock)[::-1]), (WASTE, cards(waste))) if held}


def arranged(rules, *columns, cells="", home=(), stock="", waste="", reserve="", base=1, fill=False):
    """A position that may lack cards. `|` in a column follows its face-down cards.

    `home` gives the foundations' counts; by default they are empty. `fill` buries the unused cards in the
    columns that are not given, which makes the position whole.
    """
    of = rules.piles_of
    table = list(zip(of[Kind.COLUMN], columns, strict=False))
    piles = {pile: cards(text.replace("|", " ")) for pile, text in table} | _talon(stock, waste)
    down = {pile: len(cards(text.partition("|")[0])) for pile, text in table if "|" in text}
    piles |= zip(of[Kind.CELL], zip(cards(cells)), strict=False)
    piles |= {
        pile: rules.home.stacked(rules, pile, n, base)
        for pile, n in zip(of[Kind.FOUNDATION], home or (), strict=False)
    }
    if reserve and rules.reserve.is_stacked:
        piles[of[Kind.RESERVE][0]], down[of[Kind.RESERVE][0]] = cards(reserve), len(cards(reserve)) - 1
    else:
        piles |= zip(of[Kind.RESERVE], zip(cards(reserve)), strict=False)
    if fill:
        unused, spare = (
            sorted((Counter(rules.deck) - Counter(chain(*piles.values()))).elements()),
            of[Kind.COLUMN][len(columns) :],
        )
        piles |= {pile: unused[n :: len(spare)] for n, pile in enumerate(spare)}
    return replace(arrange(rules, piles, down), base=base)


def patterned(rules, *rows, stock="", waste=""):
    """A pattern, from the top row down. `-` has gone, and so have the rows left out."""
    places = rules.piles_of[Kind.PLACE]
    piles = {
        pile: cards(code) for pile, code in zip(places, " ".join(rows).split(), strict=False) if code != "-"
    }
    piles |= _talon(stock, waste)
    table, pattern = arrange(rules, piles), rules.tableau
    return arrange(
        rules, piles, {pile: int(pattern.covered_down and pattern.is_covered(table, pile)) for pile in places}
    )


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
