"""The rule options that a game can offer, and their spelling in addresses and commands."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from .errors import BadOption
from .parts import ANY_CARD, KING, NEIGHBOURS, UP_OR_DOWN
from .words import Message, _, ngettext

OptionValue = int | bool | None
_NO, _YES = ("false", "no", "off"), ("true", "yes", "on", "")


class Choice(NamedTuple):
    text: str
    value: Any
    label: Message
    synonyms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Option:
    key: str
    label: Message
    field: str  # of the rules, or of one of their parts
    choices: tuple[Choice, ...]

    @property
    def is_switch(self) -> bool:
        return self.choices[-1].synonyms == _YES

    def choose(self, given: OptionValue | str) -> Choice:
        text = str(given).strip().lower()
        for choice in self.choices:
            if text == choice.text or text in choice.synonyms or given is choice.value is None:
                return choice
        *first, last = (choice.text for choice in self.choices)
        words = _("The option {option} can be {first} or {last}, not “{given}”.")
        raise BadOption(words.given(option=self.key, first=", ".join(first), last=last, given=text[:20]))


def counted(number: int, noun: str, plural: str = "") -> str:
    """In English, for the terminal."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


CELLS = Option(
    "cells",
    _("Free cells"),
    "cells",
    tuple(Choice(str(n), n, ngettext("{count} cell", "{count} cells", n)) for n in range(5)),
)
KINGS_ONLY = Option(
    "kings-only",
    _("Empty columns take"),
    "space",
    (Choice("0", ANY_CARD, _("any card"), _NO), Choice("1", KING, _("kings only"), _YES)),
)
DRAW = Option(
    "draw", _("Cards drawn"), "draw", tuple(Choice(str(n), n, _("draw {count}", count=n)) for n in (1, 3))
)
PASSES = Option(
    "passes",
    _("Passes through the stock"),
    "passes",
    (
        Choice("unlimited", None, _("unlimited passes")),
        *(Choice(str(n), n, ngettext("{count} pass", "{count} passes", n)) for n in (1, 3)),
    ),
)
SUITS = Option(
    "suits",
    _("Suits"),
    "suits",
    tuple(Choice(str(n), n, ngettext("{count} suit", "{count} suits", n)) for n in (1, 2, 4)),
)
REDEALS = Option(
    "redeals",
    _("Redeals"),
    "redeals",
    tuple(Choice(str(n), n, ngettext("{count} redeal", "{count} redeals", n)) for n in (0, 2, 3)),
)
WRAP = Option(
    "wrap",
    _("King and ace"),
    "takes",
    (
        Choice("0", UP_OR_DOWN, _("king and ace apart"), _NO),
        Choice("1", NEIGHBOURS, _("king next to ace"), _YES),
    ),
)
