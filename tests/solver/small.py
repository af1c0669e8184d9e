"""Small positions, and a plain search of the engine's own moves to say whether they can be won."""

import random
from dataclasses import replace

from games.engine import HOME, Card, Position, legal_moves
from games.engine.cards import KING
from games.engine.moves import apply


def can_be_won(position, most_states):
    """True or False, or None if there are too many states to say."""
    seen, untried = set(), [position]
    while untried and len(seen) < most_states:
        position = untried.pop()
        if position.is_won:
            return True
        columns = tuple(sorted(zip(position.columns, position.face_down, strict=True)))
        state = (columns, frozenset(position.cells), position.stock, position.waste, position.redeals)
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


def small_positions(rules, seeds):
    """Two on a narrow table for each one on the real table."""
    for seed in seeds:
        if seed % 3:
            table = narrowed(rules, (2 if rules.draw else 3) + seed % 2)
            yield scattered(table, seed, 6 + 2 * table.cells + seed % 11 + 4 * (rules.decks - 1))
        else:
            yield scattered(rules, seed, 8 + seed % (15 if rules.draw else 41))
