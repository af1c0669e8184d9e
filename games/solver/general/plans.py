"""Choosing the weights for a game: those measured for it, or else those that suit its parts."""

from functools import lru_cache

from games.engine import Rules
from games.engine.figures import measured

from .kernel import state
from .kernel.weights import BY_GAIN, BY_MOVE, BY_STOCK, BY_STOCK_THEN_GAIN, NEVER, Weights
from .tables import tables_for

# Where finished runs leave, only the breaks between runs count, and not the order of going home.
_FOR_RUNS = Weights(
    thorough=0,
    move=8,
    card=18,
    bottom=190,
    low_bottom=0,
    fitted=80,
    loose=144,
    run_blocks=0,
    run_on_loose=0,
    blocks=0,
    blocks_suit=0,
    burial=0,
    uphill=24,
    first_gap=20,
    hidden=16,
    no_space=30,
    one_space=10,
    run_fits=30,
    near_fits=0,
)


def derived_weights(rules: Rules) -> tuple[Weights, ...]:
    """Beams win the most, and a best-first search is the quickest on easy deals and the surest proof."""
    game = tables_for(rules)
    assert game is not None
    if game.play == state.CHAIN:
        return (Weights(layered=NEVER if rules.draw else BY_MOVE, card=100, talon=200, crowding=10),)
    # A block is likely only where few cards can go to a space, and no twin can stand in for a card.
    foresight = game.shows_blocks and game.copies == 1 and (game.space.bit_count() <= 4 or game.finishes)
    usual = (_FOR_RUNS if game.finishes else Weights())._replace(foresight=int(foresight))
    if game.takes_back or (game.stock == state.ROWS and game.splits_wait):
        usual = usual._replace(thorough=0)
    if game.stock in (state.ROWS, state.GATHER, state.SHUFFLE) or game.play == state.GAPS:
        return (usual._replace(layered=BY_STOCK),)
    if game.stock == state.DRAW:
        return (usual._replace(layered=BY_STOCK_THEN_GAIN),)
    by_gain = game.stock == state.OPEN or game.play == state.PAIRS
    return usual._replace(crowding=60), usual._replace(layered=BY_GAIN if by_gain else BY_MOVE)


@lru_cache(maxsize=256)
def weights_for(rules: Rules) -> tuple[Weights, ...]:
    return tuple(Weights(**each) for each in measured(rules, "weights").get("sets", ())) or derived_weights(
        rules
    )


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
