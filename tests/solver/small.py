"""Small positions, and a plain search of the engine's own moves to say whether they can be won."""

import random
from contextlib import suppress
from dataclasses import replace

from games.engine.families.pyramid import PyramidRules
from games.engine.families.spider import SpiderRules
from games.engine.families.tripeaks import TriPeaksRules

from games.engine import HOME, Card, InvalidPosition, Position, legal_moves
from games.engine.cards import DECK, KING
from games.engine.moves import apply, shape
from games.engine.piles import PLACES


def can_be_won(position, most_states):
    """True or False, or None if there are too many states to say."""
    seen, untried = set(), [position]
    while untried and len(seen) < most_states:
        position = untried.pop()
        if position.is_won:
            return True
        state = shape(position)
        if state not in seen:
            seen.add(state)
            moves = sorted(legal_moves(position), key=lambda move: move.target == HOME)
            untried += [apply(position, move) for move in moves]
    return None if untried else False


def narrowed(rules, columns):
    """The same rules on a smaller table, where a few cards are enough to make trouble."""
    return replace(rules, depths=rules.depths[:columns], cells=min(rules.cells, columns - 1))


def scattered(rules, seed, cards_out):
    """A valid position with about this many cards away from home. It need not arise from any deal."""
    chance = random.Random(seed)
    foundations = [KING] * 4 * rules.decks
    while sum(foundations) > 52 * rules.decks - cards_out:
        slot = chance.randrange(len(foundations))
        foundations[slot] = max(foundations[slot] - 1, 0)
    out = [Card.of(rank + 1, slot % 4) for slot, top in enumerate(foundations) for rank in range(top, KING)]
    chance.shuffle(out)
    cells = [out.pop() if out and chance.random() < 0.8 else None for _ in range(rules.cells)]
    talon = [out.pop() for _ in range(chance.randint(0, len(out) // 2) if rules.draw else 0)]
    # Low cards tend to go in first, and so to be buried; and some cards go where they fit.
    spread = chance.choice((8, 30, 200))
    out.sort(key=lambda card: card + chance.uniform(0, spread))
    columns = [[] for _ in rules.depths]
    for card in out:
        fitting = [column for column in columns if rules.takes(column, card)]
        chance.choice(fitting if fitting and chance.random() < 0.5 else columns).append(card)
    hides, turned = any(rules.face_down()), chance.randint(0, len(talon))
    return Position(
        rules,
        columns=tuple(map(tuple, columns)),
        face_down=tuple(chance.randrange(len(column)) if hides and column else 0 for column in columns),
        cells=tuple(cells),
        foundations=tuple(foundations),
        stock=tuple(talon[turned:]),
        waste=tuple(talon[:turned]),
        redeals=None if rules.passes is None else chance.randrange(rules.passes),
    )


def last_runs(rules, seed):
    """Spider with one or two runs left, cut in pieces. One time in four it is on the real table."""
    chance = random.Random(seed)
    rules = narrowed(rules, 3 + seed % 2) if seed % 4 else rules
    width, kings = len(rules.depths), [card for card in rules.deck if card.rank == KING]
    while True:
        chance.shuffle(kings)
        left = chance.choice((1, 2, 2))
        out = [Card.of(rank, king.suit) for king in kings[:left] for rank in range(KING, 0, -1)]
        stock = [out.pop(chance.randrange(len(out))) for _ in range(width * chance.choice((0, 0, 1)))]
        columns, column = [[] for _ in range(width)], None
        for card in out:
            column = chance.choice(columns) if column is None or chance.random() < 0.3 else column
            column.append(card)
        position = Position(
            rules,
            columns=tuple(map(tuple, columns)),
            face_down=tuple(chance.randrange(len(column)) if column else 0 for column in columns),
            cells=(),
            foundations=tuple(KING * sum(king.suit == suit for king in kings[left:]) for suit in range(4)),
            stock=tuple(stock),
        )
        with suppress(InvalidPosition):  # a whole run lies on the table
            position.validate()
            return position


def _pattern(rules, cards, stock, waste, redeals=0):
    columns = tuple((card,) for card in cards) + ((),) * (len(PLACES) - len(cards))
    position = Position(rules, columns, (), (), (), tuple(stock), tuple(waste), redeals)
    hidden = zip(PLACES, rules.face_down(), strict=True)
    return position._replace(
        face_down=tuple(int(down and rules.is_covered(position, p)) for p, down in hidden)
    )


def small_pyramid(rules, seed):
    chance = random.Random(seed)
    low = chance.sample(DECK[:24] if seed % 2 else DECK[:8], chance.randint(4, 8))
    cards = [*low, *(Card.of(KING - card.rank, card.suit) for card in low), *DECK[48 : 48 + seed % 4]]
    chance.shuffle(cards)
    placed = chance.randint(3, len(cards) - 3)
    turned = chance.randint(placed, len(cards))
    return _pattern(
        rules, cards[:placed], cards[turned:], cards[placed:turned], chance.randrange(rules.passes)
    )


def small_peaks(rules, seed):
    chance = random.Random(seed)
    cards, placed, stock = chance.sample(DECK, 52), chance.randint(3, 13), chance.randint(5, 14)
    return _pattern(rules, cards[:placed], cards[-stock:], cards[placed:-stock])


MAKERS = {SpiderRules: last_runs, PyramidRules: small_pyramid, TriPeaksRules: small_peaks}


def small_positions(rules, seeds):
    """Where cards go home singly, two on a narrow table for each one on the real table."""
    for seed in seeds:
        if type(rules) in MAKERS:
            yield MAKERS[type(rules)](rules, seed)
        elif seed % 3:
            table = narrowed(rules, (2 if rules.draw else 3) + seed % 2)
            yield scattered(table, seed, 6 + 2 * table.cells + seed % 11 + 4 * (rules.decks - 1))
        else:
            yield scattered(rules, seed, 8 + seed % (15 if rules.draw else 41))
