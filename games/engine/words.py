"""Whole messages with their values, put into a language only when they are read."""

from collections.abc import Callable
from dataclasses import dataclass
from gettext import NullTranslations

# The site sets this to the catalogue of whoever is reading. Commands leave it as English.
catalogue: Callable[[], NullTranslations] = NullTranslations


@dataclass(frozen=True, slots=True)
class Message:
    """`text` has `{name}` for each value. A value may be a message too."""

    text: str
    values: tuple[tuple[str, object], ...] = ()
    plural: str = ""
    number: int = 0
    context: str = ""

    def __str__(self) -> str:
        words = catalogue()
        if self.plural:
            text = words.ngettext(self.text, self.plural, self.number)
        else:
            text = words.pgettext(self.context, self.text) if self.context else words.gettext(self.text)
        return text.format_map(dict(self.values)) if self.values else text


def _(text: str, /, **values: object) -> Message:
    return Message(text, tuple(values.items()))


def ngettext(text: str, plural: str, count: int, /, **values: object) -> Message:
    """The number is the value `count`."""
    return Message(text, (("count", count), *values.items()), plural, count)


def pgettext(context: str, text: str, /, **values: object) -> Message:
    return Message(text, tuple(values.items()), context=context)
