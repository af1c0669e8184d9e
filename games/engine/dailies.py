"""Which games have a daily on which day."""

from datetime import date

from .catalogue import GAMES, rules_from_key
from .newcomers import FIRST_GAMES
from .rules import Rules

_REGULARS = (*FIRST_GAMES, "bakers-game", "eight-off", "forty-thieves")
_OPTIONS = {"klondike": ("", "draw=3")}  # where a game has more than one daily
_EVERY_DAY = [(key, options) for key in _REGULARS for options in _OPTIONS.get(key, [""])]


def regulars() -> list[Rules]:
    """The rules that have a daily every day."""
    return [rules_from_key(*kind) for kind in _EVERY_DAY]


def featured(day: date) -> Rules | None:
    """Each of the other games in turn."""
    others = [rules for key, rules in GAMES.items() if (key, "") not in _EVERY_DAY]
    return others[day.toordinal() % len(others)] if others else None
