"""Choices and chances while cards are unseen."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce

from games.engine import TURN, Move, Position, Rules
from games.engine.moves import apply

from ..solving import general_for
from . import calibration
from .calibration import curve_for, sampling_for
from .candidates import candidates, free_moves, is_look_free, is_safe, only_prepares
from .scores import lead, score
from .view import Choice, IsNew, Moves, View

MOST_PATHS = 4
# Samples overrule the order of the search of the cards in view only by this much for each place.
HANDICAP = 0.01


def plans(rules: Rules) -> bool:
    """Whether a choice is a whole way to the next new card. Elsewhere single plays are few enough."""
    return rules.tableau.is_target() and not sampling_for(rules).is_own and general_for(rules) is not None


@lru_cache(maxsize=64)
def ranked(view: View) -> list[Moves]:
    """The best first, and the others in no sure order."""
    rules = view.position.rules
    if is_planned := plans(rules):
        from .general import paths

        found = paths(view, MOST_PATHS)
    else:
        found = sorted((moves for moves, _ in candidates(view.position, view.knows_stock)), key=len)
    # With two decks, a search brief enough for a hint sees too little to choose by.
    if len(found) < 2 or rules.decks > 1:
        return found
    if not is_planned:
        found.sort(key=lambda moves: -score(view, moves, 1))
    best = 0
    for place, moves in enumerate(found[1:], 1):
        if lead(view, moves, found[best], HANDICAP * (place - best) * is_planned) > 0:
            best = place
    return [found.pop(best), *found]


def _score(view: View, moves: Moves) -> float:
    """Measured from the best choice, since the difference is surer than either score."""
    best = (ranked(view) or [moves])[0]
    return max(score(view, best) + min(lead(view, moves, best), 0), 0)


def _chance(view: View, moves: Moves) -> float | None:
    rules = view.position.rules
    if not curve_for(rules):
        return None
    if reduce(apply, moves, view.position).is_won:
        return 1.0
    return calibration.chance(rules, _score(view, moves), view.unknowns)


def _best_chance(view: View) -> float | None:
    if found := ranked(view):
        return _chance(view, found[0])
    return 0.0 if curve_for(view.position.rules) else None


def first(view: View, is_new: IsNew) -> Moves | None:
    """The moves of the first choice, with no time spent on its chance."""
    best = (free_moves(view) or ranked(view))[:1]
    return best[0] if best and is_new(best[0]) else next((c.moves for c in choices(view, is_new)), None)


def _unforced(view: View) -> list[Moves]:
    """The ranked choices, but for those that only begin a free one."""
    free = free_moves(view)
    return [moves for moves in ranked(view) if not any(moves == each[: len(moves)] for each in free)]


def choices(view: View, is_new: IsNew) -> Iterator[Choice]:
    yield from (Choice(moves, _best_chance(view)) for moves in free_moves(view) if is_new(moves))
    others = [Choice(moves, _chance(view, moves)) for moves in _unforced(view) if is_new(moves)]
    yield from sorted(others, key=lambda choice: -(choice.chance or 0))


def is_free(view: View, position: Position, move: Move) -> bool:
    return is_look_free(view._replace(position=position)) if move == TURN else is_safe(position, move)


def chance_after(view: View, moves: Sequence[Move]) -> float | None:
    """For legal moves. Any after the first that shows a card were chosen with more knowledge: left out."""
    position, judged, made, is_prepared = view.position, view.position, 0, True
    for count, move in enumerate(moves, 1):
        before, position = position, apply(position, move)
        if position.is_won and curve_for(position.rules):
            return 1.0
        shows = view.shows_a_card(position)
        if not is_free(view, before, move):
            judged, made = position, count
            is_prepared = (
                not shows if plans(position.rules) else only_prepares(before, move, view.knows_stock)
            )
        if shows:
            break
    if tuple(moves) in _unforced(view):
        return _chance(view, tuple(moves))
    return _best_chance(view._replace(position=judged)) if is_prepared else _chance(view, tuple(moves[:made]))
