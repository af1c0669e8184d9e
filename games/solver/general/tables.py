"""Deriving the search's tables from a game's parts. Ranks are counted from the base rank."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import pairwise
from operator import or_

from games.engine import Card, Kind, Rules, Suit
from games.engine.cards import ACE, DECK
from games.engine.parts import (
    ANY,
    ANY_CARD,
    DOWN,
    NEIGHBOURS,
    NEVER,
    SUIT,
    AcesLeft,
    AllHome,
    Cells,
    Cleared,
    CloseUp,
    Columns,
    DealRows,
    Draw,
    FinishedRuns,
    Fit,
    Foundations,
    GapRows,
    Hole,
    Outranked,
    Pairs,
    Pattern,
    RedealGaps,
    RedealInOrder,
    RedealShuffled,
    Reserve,
    RowsInOrder,
    Steps,
    Waste,
)

from ..search.structs import allocate
from .kernel import state
from .kernel.state import Game

SLOTTED = {Kind.COLUMN: state.COLUMN, Kind.CELL: state.CELL, Kind.RESERVE: state.RESERVE}


def set_of(cards: Iterable[int]) -> int:
    return sum(1 << card for card in set(cards))


def _union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def _sets(fit: Fit, rules: Rules) -> list[int]:
    return _padded([set_of(cards) for cards in fit.table(rules.ranks)])


def _padded(values: Sequence[int], length: int = 52) -> list[int]:
    return [*values, *[0] * (length - len(values))]


def _cards_in(cards: int) -> list[Card]:
    return [card for card in DECK if cards >> card & 1]


def _made_of(rules: Rules, *kinds: type) -> bool:
    """By exact class: a subclass may change the rules in ways that the search knows nothing of."""
    return all(type(part) in kinds for part in (*rules.parts, rules.win))


@lru_cache(maxsize=256)
def tables_for(rules: Rules) -> Game | None:
    """None if the search cannot play these rules exactly."""
    game = allocate(Game)
    game.ranks, game.copies = rules.ranks, rules.deck.count(rules.deck[0])
    redeals = rules.empty.redeals or 0
    if rules.decks > 2 or redeals > (state.MOST_SHUFFLES if rules.shuffles > 1 else state.UNLIMITED - 1):
        return None
    return game if any(fill(game, rules) for fill in (_chain, _gaps, _pairs, _piles)) else None


def _chain(game: Game, rules: Rules) -> bool:
    if len(rules.takers) != 1 or not isinstance(pile := rules.takers[0], Hole | Waste):
        return False
    if isinstance(pile, Hole):
        fits = _made_of(rules, Columns, Pattern, Hole, AllHome, Cleared)
    else:
        fits = _made_of(rules, Columns, Pattern, Waste, Draw, Cleared) and rules.win == Cleared()
        fits = fits and rules.stock == Draw()
    matches = _sets(pile.takes, rules)
    by_rank = all(matches[card] == matches[card & ~3] == (matches[card] & 2**52 // 15) * 15 for card in DECK)
    game.play, game.matches[:52] = state.CHAIN, matches
    ring = _sets(NEIGHBOURS, rules)
    game.is_near = all(not cards & ~near for cards, near in zip(matches, ring, strict=True))
    game.is_ring = rules.ranks % 2 and rules.ranks > 1 and matches == ring
    return fits and by_rank and len(rules.deck) <= state.MOST_PLACES


def _gaps(game: Game, rules: Rules) -> bool:
    table = rules.group(GapRows)
    if not (table and _made_of(rules, GapRows, RedealGaps, RowsInOrder) and rules.empty.redeals is not None):
        return False
    game.play, game.width = state.GAPS, rules.ranks
    game.near[:] = [(1 << 4 * rules.ranks) - 1] * state.MOST_PLACES
    game.matches[:52] = [1 << card + 4 if card.rank < rules.ranks else 0 for card in DECK]
    game.matches[state.NO_CARD] = set_of(DECK[4:8])
    return table.rows == Pattern.grid(4, rules.ranks) and (rules.decks, rules.suits) == (1, 4)


def _pairs(game: Game, rules: Rules) -> bool:
    table, pairs = rules.group(Pattern), rules.pairs
    if not (table and pairs and rules.stock and _made_of(rules, Pattern, Pairs, CloseUp, Cleared, AllHome)):
        return False
    spots, matches = table.pattern, _sets(pairs.pairs, rules)
    is_mutual = all(matches[other] >> card & 1 for card in DECK for other in _cards_in(matches[card]))
    is_flat = len(spots) <= min(state.MOST_PLACES, len(rules.deck)) and not any(s.covered_by for s in spots)
    if not (is_mutual and is_flat) or pairs.kings_alone or rules.win == Cleared():
        return False
    game.play, game.matches[:52] = state.PAIRS, matches
    game.near[: len(spots)] = [
        set_of(other.pile.slot for other in spots[place + 1 :] if pairs.touch(rules, spot.pile, other.pile))
        for place, spot in enumerate(spots)
    ]
    return True


def _piles(game: Game, rules: Rules) -> bool:
    columns, reserve, home, waste = rules.columns, rules.reserve, rules.home, rules.group(Waste)
    ends = (Outranked, AcesLeft) if type(home) is Outranked else (Foundations, FinishedRuns, Steps, AllHome)
    stocks = (Draw, DealRows, RedealInOrder, RedealShuffled)
    groups = [group for kind, group in SLOTTED.items() for _ in rules.piles_of[kind]]
    if not (columns and home and _made_of(rules, Columns, Cells, Reserve, Waste, *ends, *stocks)):
        return False
    if len(groups) >= state.HOME or len(rules.piles_of[Kind.FOUNDATION]) > state.MOST_FOUNDATIONS:
        return False
    if (waste and (waste.is_target() or not rules.draw)) or (
        reserve and reserve.refills and not reserve.is_stacked
    ):
        return False
    game.play, game.slots, game.columns = state.PILES, len(groups), len(columns.depths)
    game.group_of[: len(groups)] = groups
    game.refill = len(groups) - 1 if reserve and reserve.refills else 0
    _fill_home(game, rules, columns)
    _fill_columns(game, rules, columns)
    return _fill_stock(game, rules, columns)


def _fill_stock(game: Game, rules: Rules, columns: Columns) -> bool:
    stock = rules.stock
    if isinstance(stock, Draw):
        game.stock = state.OPEN if stock.passes is None and not stock.waits else state.DRAW
        game.draw, game.needs_empty_waste = stock.draw, stock.waits
        return stock.draw > 0 and not stock.top_plays
    if isinstance(stock, DealRows):
        game.stock, game.needs_no_space = state.ROWS, stock.no_spaces
        game.safety_waits = stock.no_spaces or columns.links == ANY
    elif isinstance(stock, RedealInOrder | RedealShuffled):
        game.stock = state.SHUFFLE if stock.is_shuffled else state.GATHER
        game.draw, game.safety_waits = stock.depth, True
        return stock.depth > 0 and not (
            columns.hides_cards() or (stock.is_shuffled and stock.redeals is None)
        )
    return True


def _sequences(rules: Rules) -> list[list[int]]:
    """For each foundation, the set of cards that it takes at each height. Twins are side by side."""
    home, heights = rules.home, range(rules.ranks)
    if isinstance(home, Steps):
        piles = rules.piles_of[Kind.FOUNDATION]
        return [[15 << 4 * (home.rank_at(rules, pile, height) - 1) for height in heights] for pile in piles]
    if isinstance(home, Outranked):
        return [[1 << 4 * ((height + 1) % rules.ranks) + suit for height in heights] for suit in Suit]
    return [[1 << 4 * height + suit for height in heights] for suit in Suit for _ in range(rules.decks)]


def _fill_home(game: Game, rules: Rules, columns: Columns) -> None:
    home, sequences = rules.home, _sequences(rules)
    order, before = [0] * 52, [0] * 52
    for card in DECK[: 4 * rules.ranks]:
        places = [(each, n) for each in sequences for n, cards in enumerate(each) if cards >> card & 1]
        order[card] = sum(height for _, height in places) // max(len(places), 1)
        earlier = [_union(each[:n]) for each, n in places]
        before[card] = set_of(
            other for other in DECK if 2 * sum(e >> other & 1 for e in earlier) > len(places)
        )
    game.order[:], game.before[:] = order, before
    game.earlier[:] = [set_of(other for other in rules.deck if order[other] < order[card]) for card in DECK]
    game.needs[:] = [-1] * 104
    if isinstance(home, Outranked):
        game.goal = sum(card.rank == ACE for card in rules.deck)
        game.beaten_by[:] = [set_of(other for other in DECK if before[other] >> card & 1) for card in DECK]
    elif isinstance(home, FinishedRuns):
        game.finishes = True
    else:
        game.foundations = len(sequences)
        for start, sequence in zip(range(0, 128, 16), sequences, strict=False):
            game.wants[start : start + len(sequence)] = sequence
            game.will_want[start : start + len(sequence)] = [
                _union(sequence[height:]) for height in range(len(sequence))
            ]
    if isinstance(home, Foundations):
        game.takes_back, game.is_twin[: len(sequences)] = (
            home.back,
            [n % rules.decks for n in range(len(sequences))],
        )
        for card in DECK[: 4 * rules.ranks]:
            heights = home.safe_heights(rules, card)
            game.needs[card] = set_of(other for other in DECK if other.rank <= heights[other.suit])
            if rules.decks == 1 and columns.links != ANY:
                game.needs[52 + card] = _needs(rules, card)


def _needs(rules: Rules, card: Card) -> int:
    """With one deck, a card is safe too if all that could lie on it, or on those, can go home instead."""
    riders, untried = set[Card](), [card]
    while untried:
        untried += (new := rules.builds[untried.pop()] - riders)
        riders |= new
    return set_of(rider - 4 for rider in riders if rider.rank > ACE)


def _fill_columns(game: Game, rules: Rules, columns: Columns) -> None:
    takes, links = _sets(columns.builds, rules), _sets(columns.links, rules)
    game.takes[:], game.links[:] = takes, links
    game.holders[:] = holders = [
        set_of(onto for onto in rules.deck if takes[onto] >> card & 1) for card in DECK
    ]
    game.space, game.waste_only = set_of(columns.space.takes(rules.ranks)), columns.waste_only
    game.is_limited, game.spaces_double = columns.gives.is_limited, columns.space is ANY_CARD
    fits = joins = takes
    if game.finishes:
        joins = _sets(DOWN & SUIT, rules)
    elif columns.builds in (ANY, NEVER):
        # Where any card lands, or none, a card lies well on one that goes home just after it.
        steps = [pair for each in _sequences(rules) for pair in pairwise(each)]
        fits = joins = [_union(first for first, second in steps if second >> onto & 1) for onto in DECK]
    elif columns.links != NEVER:
        joins = [landing & linked for landing, linked in zip(takes, links, strict=True)]
    game.fits[:], game.joins[:] = fits, joins
    if isinstance(rules.stock, RedealInOrder | RedealShuffled):
        return
    by_suit = isinstance(rules.home, Foundations)
    goes_down = all(not takes[card] & ~(15 << (card & ~3) >> 4) for card in DECK)
    # Blake and Gent's proof needs holders that take just the same cards, and runs that move as built.
    are_alike = all(one == other or not one & other for one in set(holders) for other in set(holders))
    moves_whole = links == takes and not (columns.gives.is_limited or rules.piles_of[Kind.CELL])
    game.splits_wait = by_suit and are_alike and goes_down and moves_whole
    in_suit = takes == _sets(DOWN & SUIT, rules) and game.copies == 1
    game.shows_blocks = (by_suit or (game.finishes and in_suit)) and not game.refill
