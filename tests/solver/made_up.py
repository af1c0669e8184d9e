"""Small games put together at random from the engine's parts, on decks of a few ranks."""

import random

from games.engine import Rules, deal
from games.engine.catalogue import GAMES
from games.engine.parts import (
    ALTERNATE,
    ANY,
    ANY_CARD,
    ANY_GROUP,
    COLOUR,
    DOWN,
    KING,
    NEIGHBOURS,
    NEVER,
    NOTHING,
    ONE,
    RUN,
    RUN_IN_SUIT,
    SAME_RANK,
    SUIT,
    THIRTEEN,
    TOP,
    UP,
    UP_OR_DOWN,
    AcesLeft,
    AllHome,
    Cells,
    Cleared,
    CloseUp,
    Columns,
    DealRows,
    Draw,
    FinishedRuns,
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
    Start,
    Steps,
    Waste,
)

BUILDS = (
    DOWN,
    DOWN & SUIT,
    DOWN & SUIT,
    DOWN & ALTERNATE,
    DOWN & ALTERNATE,
    DOWN & COLOUR,
    UP_OR_DOWN & SUIT,
    UP & COLOUR,
)


def _rules(*groups, **settings):
    named = GAMES["freecell"]
    return Rules(key="made-up", name=named.name, tagline=named.tagline, groups=groups, **settings)


def _depths(chance, cards, columns):
    cuts = sorted(chance.sample(range(1, cards), min(columns, cards) - 1))
    return tuple(end - start for start, end in zip([0, *cuts], [*cuts, cards], strict=True))


def _columns(chance, cards, hides):
    return Columns(
        depths=_depths(chance, cards, chance.randint(2, 4)),
        top_up=hides and chance.random() < 0.4,
        builds=chance.choice(BUILDS),
        gives=chance.choice((TOP, ONE, RUN, RUN, RUN_IN_SUIT, ANY_GROUP)),
        space=chance.choice((ANY_CARD, ANY_CARD, KING, NOTHING)),
    )


def builder(chance):
    """Columns and foundations, with any stock, and perhaps cells or a reserve."""
    decks = chance.choice((1, 1, 1, 2))
    ranks = chance.randint(3, 5) if decks == 1 else chance.randint(2, 3)
    start = chance.choice((Start.EMPTY, Start.EMPTY, Start.ACES, Start.BASE_CARD, Start.FELLOWS))
    at_home = {Start.EMPTY: 0, Start.ACES: 4 * decks, Start.BASE_CARD: 1, Start.FELLOWS: 4 * decks - 1}[start]
    cards, others = 4 * ranks * decks - at_home, []
    if chance.random() < 0.2:
        others.append(Cells(cells=1, filled=(filled := chance.randint(0, 1))))
        cards -= filled
    if chance.random() < 0.25:
        is_stacked = chance.random() < 0.6
        others.append(Reserve(reserve=3, is_stacked=is_stacked, refills=is_stacked and chance.random() < 0.6))
        cards -= 3
    draw = Draw(
        draw=chance.choice((1, 1, 2, 3)),
        passes=chance.choice((1, 2, None, None)),
        waits=chance.random() < 0.1,
    )
    stock = chance.choice((None, None, draw, draw, draw, DealRows(), DealRows(no_spaces=True), "redeal"))
    held = chance.randint(1, cards // 2) if isinstance(stock, Draw | DealRows) else 0
    columns = _columns(chance, cards - held, hides=stock != "redeal")
    if stock == "redeal":
        depth = -(-4 * ranks * decks // len(columns.depths))
        stock = chance.choice(
            (
                RedealInOrder(depth=depth),
                RedealInOrder(depth=depth, redeals=1),
                RedealShuffled(depth=depth, redeals=1),
            )
        )
    home = Foundations(back=chance.random() < 0.3, start=start)
    return _rules(columns, *others, home, stock=stock, decks=decks, ranks=ranks)


def spider(chance):
    ranks, stock = chance.randint(3, 4), chance.choice((None, DealRows(), DealRows(no_spaces=True)))
    columns = _columns(chance, 4 * ranks - (chance.randint(1, 6) if stock else 0), hides=True)
    rules = _rules(columns, FinishedRuns(), stock=stock, ranks=ranks, suits=chance.choice((1, 2, 4, 4)))
    return rules.but(
        builds=chance.choice((DOWN, DOWN & SUIT)), gives=chance.choice((RUN_IN_SUIT, ANY_GROUP, RUN, ONE))
    )


def discarding(chance):
    ranks, width = chance.randint(3, 5), chance.randint(2, 4)
    if chance.random() < 0.5:
        columns = Columns(depths=(1,) * width, builds=NEVER, gives=TOP)
        return _rules(columns, Outranked(), stock=DealRows(), win=AcesLeft(), ranks=ranks)
    columns = Columns(depths=(0,) * (width // 2), builds=ANY, gives=TOP, waste_only=True)
    return _rules(columns, Steps(), stock=Draw(waits=True), ranks=5)


def chain(chance):
    ranks, takes = chance.randint(3, 7), chance.choice((NEIGHBOURS, NEIGHBOURS, UP_OR_DOWN))
    held = chance.choice((1, 1, 3, 6))
    table = Columns(
        depths=_depths(chance, 4 * ranks - held, chance.randint(3, 6)), builds=NEVER, gives=TOP, space=NOTHING
    )
    if held == 1:
        return _rules(table, Hole(takes=takes), win=AllHome(), ranks=ranks)
    if chance.random() < 0.4:
        table, ranks = Pattern(rows=((2, 6), (1, 3, 5, 7), (0, 2, 4, 6, 8)), covered_down=True), 4
    return _rules(table, Waste(takes=takes), stock=Draw(), win=Cleared(), ranks=ranks)


def grid(chance):
    if chance.random() < 0.5:
        ranks, stock = chance.randint(3, 5), RedealGaps(redeals=chance.choice((0, 0, 1)))
        return _rules(GapRows(rows=Pattern.grid(4, ranks)), stock=stock, win=RowsInOrder(), ranks=ranks)
    table = Pattern(rows=Pattern.grid(chance.randint(2, 3), chance.randint(3, 4)))
    pairs = Pairs(pairs=chance.choice((SAME_RANK, SAME_RANK & COLOUR, THIRTEEN)), touching=True)
    return _rules(table, pairs, stock=CloseUp(), win=Cleared(stock_too=True), ranks=chance.randint(3, 5))


KINDS = (builder, spider, discarding, chain, grid)


def made_up_deal(kind, seed):
    return deal(kind(random.Random(seed)), seed)
