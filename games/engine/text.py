"""Positions as board text, and moves as move text. games.formats reads both."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from .cards import Card
from .piles import COLUMN, PLACE, TURN, Kind, Move, Pile

if TYPE_CHECKING:
    from .position import Position

_HEADINGS = (Kind.FOUNDATION, Kind.CELL, Kind.RESERVE, Kind.STOCK, Kind.WASTE)


def codes(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


def pile_text(position: Position, pile: Pile) -> str:
    down = (f"<{card.code}>" for card in position.cards(pile)[: position.hidden(pile)])
    return " ".join([*down, *(card.code for card in position.face_up(pile))])


def places_text(position: Position, piles: Iterable[Pile], gap: str = "-") -> str:
    return " ".join(pile_text(position, pile) or gap for pile in piles)


def board_text(position: Position) -> str:
    """The whole position, hidden cards included."""
    rules = position.rules
    lines = [line for part in rules.in_order(_HEADINGS) for line in part.board_lines(position)]
    rows = groupby(rules.piles_of[PLACE], key=lambda pile: rules.spot_of[pile].y)
    lines += (places_text(position, row) for _, row in rows)
    mark = ": " if _could_pass_for_rows(position) else ""
    lines += (mark + (pile_text(position, pile) or ":") for pile in rules.piles_of[COLUMN])
    return "".join(line.rstrip() + "\n" for line in lines)


def _could_pass_for_rows(position: Position) -> bool:
    """Whether the columns, a line each, could be taken for a board that is typed as it looks on screen."""
    group, width, lengths = position.rules.columns, len(position.columns), list(map(len, position.columns))
    if not (group and all(lengths)) or lengths[0] > width or lengths != sorted(lengths, reverse=True):
        return False
    # Read as rows, the first cards of the lines are the first column.
    turned = [tuple(cards[n] for cards in position.columns if n < len(cards)) for n in range(width)]
    down = [[n < count for count in position.face_down[: len(cards)]] for n, cards in enumerate(turned)]
    could_lie = all(marks == sorted(marks, reverse=True) and not any(marks[-1:]) for marks in down)
    other = replace(position, piles=(*turned, *position.piles[width:]))
    other = replace(other, face_down=(*map(sum, down), *position.face_down[width:]))
    is_rival = could_lie and other != position and group.could_be_reached(other)
    return is_rival or not group.could_be_reached(position)


def move_text(move: Move, position: Position) -> str:
    """A move that is about to be made in this position."""
    rules, (source, target, size) = position.rules, move
    if move == TURN:
        return rules.stock.turn_text if rules.stock else "s"
    if not rules.columns:
        # The places of a pattern have no names that a player could use, so its moves name cards.
        cards = [position.cards(pile)[-1] for pile in (source, target)[:size]]
        is_chosen = target.kind is PLACE and size == 1 and len(rules.tableau.wants(position, target)) > 1
        row = rules.spot_of[target].y if is_chosen else 0
        return "+".join(card.code for card in cards) + (f"@{row + 1}" if is_chosen else "")
    if rules.home and move.goes_home:
        target = rules.home.aimed(position, move).target
    text = rules.names[source] + "-" * rules.numbers_piles + rules.names[target]
    if rules.pairs or not source.kind is target.kind is COLUMN:
        return text
    if not position.cards(target):
        return f"{text}v{size:x}" if size > 1 else text
    fitting = rules.columns.fitting(position, position.cards(target))
    sizes = sum(card in fitting for card in rules.columns.run(position, source))
    return f"{text}v{size:x}" if sizes > 1 else text


class _Written(Move):
    position: Position

    def __str__(self) -> str:
        return move_text(self, self.position)

    def __repr__(self) -> str:
        return f"<move {self}>"

    def _replace(self, **changes: object) -> Move:  # type: ignore[override]
        return Move(*self)._replace(**changes)  # type: ignore[arg-type]


def written(move: Move, position: Position) -> Move:
    """An equal move that prints as its text in this position."""
    equal = _Written(*move)
    equal.position = position
    return equal
