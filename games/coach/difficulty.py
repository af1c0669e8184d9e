"""How hard a person finds a deal: how far simple play gets, against other winnable deals of its rules."""

from random import Random
from statistics import fmean

from games.engine import Position, Rules
from games.engine.figures import measured
from games.models import DealAnalysis

from .simple_play import play_out

GAMES_PLAYED = 16


def ease(opening: Position, seed: int = 0) -> float:
    """How far simple play gets on average, in per cent of a win."""
    random = Random(seed)
    return 100 * fmean(play_out(opening, random).progress for _ in range(GAMES_PLAYED))


def has_bands(rules: Rules) -> bool:
    return "easy" in measured(rules, "ease")


def band(rules: Rules, ease: float) -> str:
    """Empty for a game that has not been measured."""
    if not has_bands(rules):
        return ""
    thirds, bands = measured(rules, "ease"), DealAnalysis.Difficulty
    return (
        bands.EASY if ease >= thirds["easy"] else bands.MEDIUM if ease >= thirds["medium"] else bands.HARD
    ).value


def of_deal(opening: Position) -> str:
    return band(opening.rules, ease(opening)) if has_bands(opening.rules) else ""
