"""Choosing the weights for a game: those measured for it, or else those that suit its parts."""

from functools import lru_cache

from games.engine import Rules

from . import state
from .tables import tables_for
from .weights import BY_GAIN, BY_MOVE, BY_STOCK, BY_STOCK_THEN_GAIN, NEVER, Weights


def derived_weights(rules: Rules) -> tuple[Weights, ...]:
    game = tables_for(rules)
    assert game is not None
    usual = Weights(
        foresight=int(
            game.shows_blocks and (game.space.bit_count() <= 4 or game.finishes) and game.copies == 1
        )
    )
    if game.play == state.CHAIN:
        return (usual._replace(card=100, talon=200, crowding=10),)
    if game.play == state.PAIRS:
        return (usual._replace(layered=BY_GAIN), usual)
    if game.finishes:
        usual = usual._replace(thorough=0, card=20, fitted=80, loose=150, blocks=0, blocks_suit=10, burial=0)
    if game.stock in (state.ROWS, state.SHUFFLE) or game.play == state.GAPS:
        usual = usual._replace(thorough=int(not game.finishes and not game.splits_wait))
        return (usual._replace(layered=BY_STOCK),)
    if game.stock == state.DRAW:
        return (usual._replace(layered=BY_STOCK_THEN_GAIN),)
    return (usual,)


@lru_cache(maxsize=256)
def weights_for(rules: Rules) -> tuple[Weights, ...]:
    return derived_weights(rules)


@lru_cache(maxsize=256)
def _turns(rules: Rules) -> int:
    stock, redeals = len(rules.sample_deal.stock), rules.empty.redeals
    if not stock:
        return 10 if redeals is None else redeals
    return -(-stock // (rules.draw or len(rules.sample_deal.columns) or 4)) * (1 + (redeals or 0))


def layers_of(rules: Rules, weights: Weights) -> int:
    """About how many layers a beam passes through."""
    cards, turns = len(rules.deck), _turns(rules)
    return {
        NEVER: 1,
        BY_STOCK: turns + 1,
        BY_STOCK_THEN_GAIN: turns + 8,
        BY_GAIN: cards // 2,
        BY_MOVE: cards,
    }[weights.layered]
