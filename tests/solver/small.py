"""Small positions with a whole deck, for the searches that play only one family."""

import random
from dataclasses import replace

from games.engine import Card, Kind
from games.engine.cards import DECK, KING
from games.engine.piles import STOCK, WASTE
from games.engine.validation import arrange


def narrowed(rules, columns):
    """The same rules on a smaller table, where a few cards are enough to make trouble."""
    cells = {"cells": min(len(rules.piles_of[Kind.CELL]), columns - 1), "filled": 0} if not rules.draw else {}
    return rules.but(depths=rules.setting("depths")[:columns], **cells)


def _talon(rules, stock, waste):
    return {STOCK: stock[::-1], WASTE: waste} if rules.draw else {}


def _with_redeals(position, chance):
    return replace(position, redeals=position.redeals and chance.randint(0, position.redeals))


def scattered(rules, seed, cards_out):
    """A valid position with about this many cards away from home. It need not arise from any deal."""
    chance, heights, of = random.Random(seed), [KING] * 4, rules.piles_of
    while sum(heights) > 52 - cards_out:
        suit = chance.randrange(4)
        heights[suit] = max(heights[suit] - 1, 0)
    out = [Card.of(rank + 1, suit) for suit, top in enumerate(heights) for rank in range(top, KING)]
    chance.shuffle(out)
    piles = {pile: DECK[pile.slot : 4 * heights[pile.slot] : 4] for pile in of[Kind.FOUNDATION]}
    piles |= {pile: [out.pop()] for pile in of[Kind.CELL] if out and chance.random() < 0.8}
    talon = [out.pop() for _ in range(chance.randint(0, len(out) // 2) if rules.draw else 0)]
    # Low cards tend to go in first, and so to be buried; and some cards go where they fit.
    spread = chance.choice((8, 30, 200))
    out.sort(key=lambda card: card + chance.uniform(0, spread))
    columns = {pile: [] for pile in of[Kind.COLUMN]}
    for card in out:
        fitting = [each for each in columns.values() if card in rules.columns.fitting(rules.empty, each)]
        chance.choice(fitting if fitting and chance.random() < 0.5 else list(columns.values())).append(card)
    turned = chance.randint(0, len(talon))
    down = {pile: chance.randrange(len(cards)) for pile, cards in columns.items() if cards and rules.draw}
    return _with_redeals(
        arrange(rules, piles | columns | _talon(rules, talon[turned:], talon[:turned]), down), chance
    )


def _pattern(rules, cards, stock, waste):
    places, pattern = rules.piles_of[Kind.PLACE], rules.tableau
    piles = {pile: [card] for pile, card in zip(places, cards, strict=False)} | _talon(rules, stock, waste)
    table = arrange(rules, piles)
    return arrange(
        rules, piles, {p: int(pattern.covered_down and pattern.is_covered(table, p)) for p in places}
    )


def small_pyramid(rules, seed):
    chance = random.Random(seed)
    low = chance.sample(DECK[:24] if seed % 2 else DECK[:8], chance.randint(4, 8))
    cards = [*low, *(Card.of(KING - card.rank, card.suit) for card in low), *DECK[48 : 48 + seed % 4]]
    chance.shuffle(cards)
    placed = chance.randint(3, len(cards) - 3)
    turned = chance.randint(placed, len(cards))
    return _with_redeals(_pattern(rules, cards[:placed], cards[turned:], cards[placed:turned]), chance)


def small_peaks(rules, seed):
    chance = random.Random(seed)
    cards, placed, stock = chance.sample(DECK, 52), chance.randint(3, 13), chance.randint(5, 14)
    return _pattern(rules, cards[:placed], cards[-stock:], cards[placed:-stock])


def small_positions(rules, seeds):
    """Where there are columns, two on a narrow table for each one on the real table."""
    for seed in seeds:
        if not rules.columns:
            yield (small_pyramid if rules.pairs else small_peaks)(rules, seed)
        elif seed % 3:
            table = narrowed(rules, (2 if rules.draw else 3) + seed % 2)
            yield scattered(table, seed, 6 + 2 * len(table.piles_of[Kind.CELL]) + seed % 11)
        else:
            yield scattered(rules, seed, 8 + seed % (15 if rules.draw else 41))
