"""Which games have a daily on which day."""

from datetime import date

from .catalogue import GAMES, rules_from_key
from .rules import Rules

_EVERY_DAY = (
    ("klondike", ""),
    ("klondike", "draw=3"),
    ("freecell", ""),
    ("spider", ""),
    ("pyramid", ""),
    ("tripeaks", ""),
    ("bakers-game", ""),
    ("eight-off", ""),
    ("forty-thieves", ""),
)


def regulars() -> list[Rules]:
    """The rules that have a daily every day."""
    return [rules_from_key(*kind) for kind in _EVERY_DAY]


def featured(day: date) -> Rules | None:
    """Each of the other games in turn."""
    others = [rules for key, rules in GAMES.items() if (key, "") not in _EVERY_DAY]
    return others[day.toordinal() % len(others)] if others else None
