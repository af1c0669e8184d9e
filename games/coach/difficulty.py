"""How hard a person finds a deal: how far simple play gets, against other winnable deals of its rules."""

from random import Random
from statistics import fmean

from games.engine import Position, Rules
from games.engine.figures import measured
from games.solver.simple_play import play_out

GAMES_PLAYED = 16


def ease(opening: Position, seed: int = 0) -> float:
    """How far simple play gets on average, in per cent of a win."""
    random = Random(seed)
    return 100 * fmean(play_out(opening, random).progress for _ in range(GAMES_PLAYED))


def has_bands(rules: Rules) -> bool:
    return "easy" in measured(rules, "ease")


def band(rules: Rules, ease: float) -> str:
    """Empty for a game that has not been measured."""
    least = measured(rules, "ease") | {"hard": 0}
    return (
        next(each for each in ("easy", "medium", "hard") if ease >= least[each]) if has_bands(rules) else ""
    )


def of_deal(opening: Position) -> str:
    return band(opening.rules, ease(opening)) if has_bands(opening.rules) else ""
