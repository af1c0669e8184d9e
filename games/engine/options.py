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


def _counts(words: Message, *numbers: int) -> tuple[Choice, ...]:
    return tuple(Choice(str(number), number, words.counting(number)) for number in numbers)


_CELLS = _counts(ngettext("{count} cell", "{count} cells"), 0, 1, 2, 3, 4)
CELLS = Option("cells", _("Free cells"), "cells", _CELLS)
_SPACES = Choice("0", ANY_CARD, _("any card"), _NO), Choice("1", KING, _("kings only"), _YES)
KINGS_ONLY = Option("kings-only", _("Empty columns take"), "space", _SPACES)
DRAW = Option("draw", _("Cards drawn"), "draw", _counts(_("draw {count}"), 1, 3))
_UNLIMITED = Choice("unlimited", None, _("unlimited passes"))
_LIMITED = _counts(ngettext("{count} pass", "{count} passes"), 1, 3)
PASSES = Option("passes", _("Passes through the stock"), "passes", (_UNLIMITED, *_LIMITED))
SUITS = Option("suits", _("Suits"), "suits", _counts(ngettext("{count} suit", "{count} suits"), 1, 2, 4))
_REDEALS = _counts(ngettext("{count} redeal", "{count} redeals"), 0, 2, 3)
REDEALS = Option("redeals", _("Redeals"), "redeals", _REDEALS)
_APART = Choice("0", UP_OR_DOWN, _("king and ace apart"), _NO)
_ROUND = Choice("1", NEIGHBOURS, _("king next to ace"), _YES)
WRAP = Option("wrap", _("King and ace"), "takes", (_APART, _ROUND))
