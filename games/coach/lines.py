"""Keeping to a winning line, in whichever free cell or space the player has put a card."""

from collections.abc import Hashable
from functools import lru_cache
from hashlib import sha256
from typing import Any

from games.engine import Kind, Move, Pile, Position, narration
from games.engine.catalogue import options_key
from games.engine.moves import apply, shape, tidied
from games.engine.position import Step
from games.formats.notation import walk, write_moves
from games.formats.snapshot import pack
from games.models.coach import Job, Searched


def key_of(position: Position) -> str:
    rules = position.rules
    return sha256(f"{rules.key} {options_key(rules)} {pack(tidied(position))}".encode()).hexdigest()[:32]


def described(position: Position) -> dict[str, Any]:
    """The fields of a row that say which position it is about."""
    rules = position.rules
    return {
        "key": key_of(position),
        "variant": rules.key,
        "options": options_key(rules),
        "snapshot": pack(position),
    }


def continuation(row: Searched | Job, position: Position) -> list[Move] | None:
    """The rest of a row's line, if this position is on it. No shape comes twice in what is returned."""
    steps = _steps(start, row.line) if row.line and (start := row.position).rules == position.rules else {}
    if (here := shape(position)) not in steps:
        return [] if position.is_won else None
    moves = []
    while found := steps[here]:
        (model, (source, target, size), *_), here = found
        source = counterpart(source, model, position)
        moves.append(Move(source, counterpart(target, model, position, but=source), size))
        position = apply(position, moves[-1])
    return moves


def facts_of(found: Searched | None, position: Position) -> dict[str, Any]:
    """A shared result, if there is one, as the answer for a position of the same shape."""
    line = found and write_moves(continuation(found, position) or [], position)
    return {"verdict": found.verdict, "effort": found.effort, "line": line} if found else {}


def last_move_in_words(position: Position, line: str) -> str:
    """The point of a short line is its last move."""
    last = walk(line, position)[-1]
    return str(narration.instruction(last.before, last.move))


@lru_cache(maxsize=32)
def _steps(start: Position, line: str) -> dict[Hashable, tuple[Step, Hashable] | None]:
    """The last step that a line takes from each shape, and the shape that it leads to. None at its end."""
    steps = walk(line, start)
    shapes = [shape(start), *(shape(step.after) for step in steps)]
    return dict(zip(shapes, [*zip(steps, shapes[1:], strict=True), None], strict=True))


def counterpart(pile: Pile, model: Position, position: Position, but: Pile | None = None) -> Pile:
    """The pile of `position` that holds what this one holds in `model`, which has the same shape."""
    if pile.kind not in (Kind.COLUMN, Kind.CELL):
        return pile
    cards = model.cards(pile)
    return next(
        each
        for each in (pile, *position.rules.sources)
        if each.kind is pile.kind and each != but and position.cards(each) == cards
    )
