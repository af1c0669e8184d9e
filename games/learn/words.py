"""How often a game can be won, in words."""

from games.engine import Rules
from games.engine.catalogue import options_key

# Of a sample of numbered deals, the per cent that the solver won, and the per cent that it could not decide.
# `python -m tests.benchmarks.winnable` prints this table.
WINNABLE: dict[tuple[str, str], tuple[float, float]] = {
    ("freecell", "cells=0"): (0.0, 0.0),
    ("freecell", "cells=1"): (20.2, 0.6),
    ("freecell", "cells=2"): (80.8, 0.7),
    ("freecell", "cells=3"): (99.0, 0.1),
    ("freecell", ""): (100.0, 0.0),
    ("klondike", ""): (93.0, 1.0),
    ("klondike", "passes=1"): (27.5, 2.5),
    ("klondike", "passes=3"): (91.5, 1.5),
    ("klondike", "draw=3"): (83.0, 3.5),
    ("klondike", "draw=3&passes=1"): (1.0, 0.0),
    ("klondike", "draw=3&passes=3"): (62.5, 1.5),
    ("spider", ""): (100.0, 0.0),
    ("spider", "suits=2"): (99.5, 0.5),
    ("spider", "suits=4"): (90.5, 9.5),
    ("pyramid", ""): (66.0, 6.5),
    ("tripeaks", ""): (99.5, 0.0),
    ("bakers-game", ""): (76.3, 0.0),
    ("bakers-game", "kings-only=1"): (33.5, 0.0),
    ("eight-off", ""): (100.0, 0.0),
    ("eight-off", "kings-only=1"): (99.9, 0.0),
    ("forty-thieves", ""): (52.0, 48.0),
}


def how_often_winnable(rules: Rules) -> str:
    """Empty for rules that have not been measured."""
    if (rules.key, options_key(rules)) not in WINNABLE:
        return ""
    won, undecided = WINNABLE[rules.key, options_key(rules)]
    share = (
        "Nearly every deal"
        if won > 99
        else "Under 1 deal in 100"
        if won < 1
        else f"{'At least' if undecided >= 3 else 'About'} {won:.0f} deals in 100"
    )
    seeing = (
        " by someone who could see the hidden cards. Without that, you will win fewer"
        if rules.hides_cards
        else ""
    )
    return f"{share} can be won{seeing}."
