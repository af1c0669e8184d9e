"""How long a run may be, against what single moves can do."""

from itertools import product

import pytest

from games.engine import Card, IllegalMove, Kind, Move, Pile, Suit, legal_moves, play, rules_for
from games.engine.advice import figures
from games.engine.parts import ANY_CARD, DOWN, ONE, SUIT
from tests.positions import BUILDING_RULES, arranged, rules_id

SOURCE, TARGET = Pile(Kind.COLUMN, 0), Pile(Kind.COLUMN, 1)
LIMITED = [rules for rules in BUILDING_RULES if rules.columns.gives is ONE]


def cells_of(rules):
    return rules.piles_of[Kind.CELL]


def table(rules, size, free, spaces, onto_card=True):
    """A run of `size` down to the ace in column 1, and its place in column 2. Kings fill all other room."""
    suits = (Suit.SPADES, Suit.SPADES if rules.columns.builds == DOWN & SUIT else Suit.HEARTS)
    base, *run = (Card.of(rank, suits[rank % 2]).code for rank in range(size + 1, 0, -1))
    blocked = ["KC"] * (len(rules.columns.depths) - 2 - spaces)
    held = " ".join(["KC"] * (len(cells_of(rules)) - free))
    return arranged(
        rules,
        " ".join(["KC", *run] if size < 12 or onto_card else run),
        base if onto_card else "",
        *blocked,
        cells=held,
    )


def single_moves(size, source, target, cells, spaces):
    """Carry a run one card at a time, through these cells and spaces."""
    if size <= len(cells) + 1:
        parked = cells[: size - 1]
        there, back = [Move(source, cell) for cell in parked], [Move(cell, target) for cell in parked]
        return [*there, Move(source, target), *reversed(back)]
    space, *others = spaces
    return [
        *single_moves(size // 2, source, space, cells, others),
        *single_moves(size - size // 2, source, target, cells, others),
        *single_moves(size // 2, space, target, cells, others),
    ]


def rooms(rules):
    return product(range(len(cells_of(rules)) + 1), range(5))


@pytest.mark.parametrize("rules", LIMITED, ids=rules_id)
def test_every_run_allowed_onto_a_card_can_be_made_by_single_moves(rules):
    for (free, spaces), size in product(rooms(rules), range(1, 13)):
        position = table(rules, size, free, spaces)
        allowed = Move(SOURCE, TARGET, size) in legal_moves(position)
        assert allowed == (size <= (free + 1) * (2**spaces if rules.columns.space is ANY_CARD else 1))
        if allowed:
            at_once = play(position, Move(SOURCE, TARGET, size))
            cells = [cell for cell in cells_of(rules) if not position.cards(cell)]
            empty = [column for column in rules.columns.piles if not position.cards(column)]
            for move in single_moves(size, SOURCE, TARGET, cells, empty):
                position = play(position, move)
            assert position == at_once


@pytest.mark.parametrize(
    "rules", [rules for rules in LIMITED if rules.columns.space is ANY_CARD], ids=rules_id
)
def test_the_destination_does_not_count_as_room(rules):
    for free, spaces in rooms(rules):
        moves = legal_moves(table(rules, 12, free, spaces, onto_card=False))
        sizes = [move.size for move in moves if move[:2] == (SOURCE, TARGET)]
        assert sizes == list(range(1, min((free + 1) * 2**spaces, 12) + 1))


@pytest.mark.parametrize(
    ("rules", "free", "spaces", "onto_card", "limit", "message"),
    [
        (
            rules_for("freecell"),
            1,
            1,
            True,
            4,
            "Only 4 cards can move now. Free cells: 1. Empty columns to move through: 1.",
        ),
        (
            rules_for("freecell"),
            1,
            2,
            True,
            8,
            "Only 8 cards can move now. Free cells: 1. Empty columns to move through: 2.",
        ),
        (
            rules_for("freecell"),
            1,
            1,
            False,
            4,
            "Only 4 cards can move now. Free cells: 1. Empty columns to move through: 1.",
        ),
        (
            rules_for("freecell", cells=0),
            0,
            0,
            True,
            1,
            "Only 1 card can move now. Empty columns to move through: 0.",
        ),
        (rules_for("eight-off", kings_only=True), 2, 3, True, 3, "Only 3 cards can move now. Free cells: 2."),
        (
            rules_for("forty-thieves"),
            0,
            3,
            True,
            8,
            "Only 8 cards can move now. Empty columns to move through: 3.",
        ),
    ],
)
def test_one_card_past_the_limit_is_refused_with_the_limit(rules, free, spaces, onto_card, limit, message):
    with pytest.raises(IllegalMove) as refusal:
        play(table(rules, limit + 1, free, spaces, onto_card), Move(SOURCE, TARGET, limit + 1))
    assert str(refusal.value) == message


def test_a_klondike_run_moves_whole_with_no_room_at_all():
    position = table(rules_for("klondike"), 12, 0, 0)
    assert len(play(position, Move(SOURCE, TARGET, 12)).cards(TARGET)) == 13


@pytest.mark.parametrize(("free", "spaces", "shown"), [(2, 2, 12), (4, 3, 13)])
def test_the_limit_that_is_shown_is_no_longer_than_a_run(free, spaces, shown):
    position = table(rules_for("freecell"), 2, free, spaces)
    assert [value for name, _, value in figures(position) if name == "run-limit"] == [shown]
