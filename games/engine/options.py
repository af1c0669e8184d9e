"""The rule options that a game can offer, and their spelling in addresses and commands."""

from dataclasses import dataclass
from typing import NamedTuple

OptionValue = int | bool | None


class BadOption(ValueError):
    """No such game, option or value."""


class Choice(NamedTuple):
    text: str
    value: OptionValue
    label: str
    synonyms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    choices: tuple[Choice, ...]

    @property
    def field(self) -> str:
        """The attribute of the rules that this option sets."""
        return self.key.replace("-", "_")

    def choose(self, given: OptionValue | str) -> Choice:
        text = str(given).strip().lower()
        for choice in self.choices:
            if text == choice.text or text in choice.synonyms:
                return choice
        *first, last = (choice.text for choice in self.choices)
        raise BadOption(f"The option {self.key} can be {', '.join(first)} or {last}, not “{text[:20]}”.")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


CELL_COUNT = Option("cells", "Free cells", tuple(Choice(str(n), n, counted(n, "cell")) for n in range(5)))
KINGS_ONLY = Option(
    "kings-only",
    "Empty columns take",
    (
        Choice("0", False, "any card", ("false", "no", "off")),
        Choice("1", True, "kings only", ("true", "yes", "on", "")),
    ),
)
DRAW = Option("draw", "Cards drawn", (Choice("1", 1, "draw 1"), Choice("3", 3, "draw 3")))
PASSES = Option(
    "passes",
    "Passes through the stock",
    (
        Choice("unlimited", None, "unlimited passes", ("none",)),
        Choice("1", 1, "1 pass"),
        Choice("3", 3, "3 passes"),
    ),
)
SUITS = Option("suits", "Suits", tuple(Choice(str(n), n, counted(n, "suit")) for n in (1, 2, 4)))
OPTIONS = (CELL_COUNT, KINGS_ONLY, DRAW, PASSES, SUITS)
