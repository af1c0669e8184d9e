"""Keeping to a winning line, in whichever free cell or space the player has put a card."""

from collections.abc import Hashable
from functools import lru_cache
from hashlib import sha256
from itertools import pairwise
from typing import Any

from games.engine import Kind, Move, Pile, Position, narration
from games.engine.catalogue import options_key
from games.engine.moves import apply, shape, tidied
from games.formats.notation import read_move, walk, write_moves
from games.formats.snapshot import pack
from games.models.coach import Job, Searched
from games.solver import Verdict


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


def continuation(found: Searched, position: Position) -> list[Move] | None:
    """The rest of a search's win, if this position is on it. No shape comes twice in what is returned."""
    return _rest(found.position, found.line, position) if found.verdict == Verdict.WINNABLE else None


def onward(job: Job, position: Position) -> list[Move] | None:
    """As `continuation`, for the line in a job's answer."""
    return _rest(job.position, job.answer["line"], position) if job.answer.get("line") else None


def facts_of(found: Searched, position: Position) -> dict[str, Any]:
    """A shared result, as the answer for a position of the same shape."""
    line = write_moves(continuation(found, position) or [], position)
    return {"verdict": found.verdict, "effort": found.effort, "line": line}


def last_move_in_words(position: Position, line: str) -> str:
    """The point of a short line is its last move."""
    last = walk(line, position)[-1]
    return str(narration.instruction(last.before, last.move))


def _rest(start: Position, line: str, position: Position) -> list[Move] | None:
    if start.rules != position.rules:
        return None
    steps, places = _walk(start, line)
    if (place := places.get(shape(position))) is None:
        return None
    moves = []
    while place < len(steps):
        model, (source, target, size), place = steps[place]
        source = counterpart(source, model, position)
        moves.append(Move(source, counterpart(target, model, position, but=source), size))
        position = apply(position, moves[-1])
    return moves


@lru_cache(maxsize=32)
def _walk(start: Position, line: str) -> tuple[list[tuple[Position, Move, int]], dict[Hashable, int]]:
    """Each step, with the place where the line goes on after it; and the last place of each shape."""
    path, moves = [start], []
    for word in line.split():
        moves.append(read_move(word, path[-1]))
        path.append(apply(path[-1], moves[-1]))
    shapes = [shape(position) for position in path]
    places = {each: place for place, each in enumerate(shapes)}
    onward = [places[after] for _, after in pairwise(shapes)]
    return list(zip(path, moves, onward, strict=False)), places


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
