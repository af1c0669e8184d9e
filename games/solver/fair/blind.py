"""Moves without a chance: towards the best state that the cards in view allow, up to the next new card."""

from collections.abc import Iterator

from games.engine import TURN, Move, Position

from ..solving import family_for
from .view import Choice, IsNew


def paths(position: Position, most: int) -> list[list[Move]]:
    """The way to each of the best such states, no two of which begin with the same step of the search."""
    family = family_for(position.rules)
    if family is None or (attempt := family.blind_attempt(position.rules)) is None:
        return []
    found: dict[int, list[int]] = {}
    with family.tables() as search:
        family.load(search, position)
        family.run(search, attempt, attempt.states, lambda: False)
        parents = search.nodes.raw["parent"][: search.last + 1].tolist()
        for end in range(search.layer_start, search.last + 1) if search.layer_start > 1 else ():
            path = [end]
            while path[-1] > 1:
                path.append(parents[path[-1]])
            found.setdefault(path[-2], path)
            if len(found) == most:
                break
        return [family.line(search, position, autoplay=False, end=path[0]).moves for path in found.values()]


def choices(position: Position, is_new: IsNew) -> Iterator[Choice]:
    firsts = [path[0] for path in paths(position, most=5)]
    for move in dict.fromkeys(firsts + [TURN] * position.can_turn):
        if is_new((move,)):
            yield Choice((move,), None)
