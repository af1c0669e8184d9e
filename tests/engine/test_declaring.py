"""Parts that no game of ours puts together either work, or are refused with the reason."""

import pytest

from games.engine import deal, legal_moves
from games.engine.catalogue import GAMES
from games.engine.parts import (
    NEIGHBOURS,
    NEVER,
    NOTHING,
    SAME_RANK,
    SUIT,
    TOP,
    UP,
    Cells,
    Cleared,
    CloseUp,
    Columns,
    DealRows,
    Draw,
    Foundations,
    Hole,
    Pairs,
    RedealInOrder,
    RedealShuffled,
    RowsInOrder,
    Steps,
    Waste,
)
from games.engine.rules import Rules
from games.engine.words import _
from games.formats import read_board, read_move
from tests.positions import random_walk

FANS, SHORT = Columns(depths=(4,) * 13), Columns(depths=(4,) * 7)
STILL = Columns(depths=(4,) * 13, builds=NEVER, gives=TOP, space=NOTHING)
PYRAMID, PAIRS = GAMES["pyramid"].tableau, Pairs(pairs=SAME_RANK)


def declared(groups, **others):
    return Rules(key="odd", name=_("Odd"), tagline=_("Odd."), groups=groups, **others)


@pytest.mark.parametrize(
    ("groups", "stock"),
    [
        ((SHORT, Cells(cells=2), Foundations()), Draw(draw=3, passes=2)),
        ((Columns(depths=(4,) * 13, builds=UP & SUIT), Cells(), Foundations()), None),
        ((STILL, PAIRS), None),
        ((PYRAMID, Foundations()), Draw(passes=3)),
    ],
)
def test_an_odd_game_plays_prints_and_reads_back(groups, stock):
    rules = declared(groups, stock=stock)
    walk = list(random_walk(rules, 1, 30))
    assert walk
    for position, _move, _after in walk:
        moves = legal_moves(position)
        assert [read_move(str(move), position) for move in moves] == moves
        assert read_board(str(position), rules) == position


@pytest.mark.parametrize(
    ("groups", "others", "need"),
    [
        ((Foundations(),), {}, "columns or a pattern"),
        ((FANS, Foundations(), Hole()), {}, "at most one group"),
        ((FANS,), {}, "a home"),
        ((FANS, Foundations()), {"suits": 2}, "four suits"),
        ((FANS, PAIRS), {}, "just one place"),
        ((STILL, Pairs(pairs=SAME_RANK, touching=True)), {}, "a pattern for pairs"),
        ((STILL, Cells(), PAIRS), {}, "just one place"),
        ((PYRAMID, Cells(), Foundations()), {"stock": Draw()}, "just one place"),
        ((PYRAMID, Steps()), {"stock": Draw()}, "just one place"),
        ((PYRAMID, PAIRS), {"stock": Draw(), "decks": 2}, "one deck"),
        ((PYRAMID, Foundations()), {"stock": DealRows()}, "Columns for its DealRows"),
        ((SHORT, Foundations()), {"stock": CloseUp()}, "Pattern for its CloseUp"),
        ((FANS, Foundations()), {"win": RowsInOrder()}, "GapRows for its RowsInOrder"),
        ((FANS, Foundations()), {"stock": RedealShuffled()}, "a redeal whose depth"),
        ((FANS, Foundations()), {"stock": RedealInOrder(depth=3)}, "a redeal whose depth"),
        ((PYRAMID, Waste(takes=NEIGHBOURS)), {"stock": Draw(passes=2), "win": Cleared()}, "a single pass"),
    ],
)
def test_parts_that_do_not_fit_are_refused_when_declared(groups, others, need):
    with pytest.raises(ValueError, match=f"odd needs {need}"):
        declared(groups, **others)


def test_changes_are_checked_together():
    assert len(deal(GAMES["cruel"].but(depth=2, depths=(2,) * 24), 1).columns) == 24


@pytest.mark.parametrize(
    ("depth", "fault"), [(4, "for 24 of its cards"), (8, "deals more cards than it has")]
)
def test_a_deal_must_use_the_whole_deck(depth, fault):
    with pytest.raises(ValueError, match=fault):
        deal(declared((Columns(depths=(depth,) * 7), Foundations())), 1)
