"""Whole messages with their values, put into a language only when they are read.

The translation of a phrase may list other forms of it, as in "die Dame|dat=der Dame". A sentence asks for one
with "{card:dat}", and for a capital too with "{card:Dat}". See docs/languages.md.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from gettext import NullTranslations
from typing import Protocol


class Catalogue(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


# The site sets these to follow whoever is reading. Commands leave them as English.
catalogue: Callable[[], Catalogue] = NullTranslations
in_figures: Callable[[int], str] = "{:,}".format


@dataclass(frozen=True, slots=True)
class Message:
    """`text` has `{name}` for each value. A value may be a message too."""

    text: str
    values: tuple[tuple[str, object], ...] = ()
    plural: str = ""
    number: int = 0
    context: str = ""

    def __str__(self) -> str:
        return format(self)

    def __format__(self, form: str) -> str:
        if not self.text:
            return ""
        words = catalogue()
        if self.plural:
            text = words.ngettext(self.text, self.plural, self.number)
        else:
            text = words.pgettext(self.context, self.text) if self.context else words.gettext(self.text)
        if self.context and "|" in text:
            usual, *others = text.split("|")
            text = dict(other.split("=", 1) for other in others).get(form.lower(), usual)
        values = dict(self.values)
        said = text.format_map(values) if values else text
        # A sentence may begin with a phrase such as "the ace of clubs".
        first = text.startswith("{") and values.get(text[1:].partition("}")[0].partition(":")[0])
        if form[:1].isupper() or (isinstance(first, Message) and self.text[-1] in ".!?"):
            return said[:1].upper() + said[1:]
        return said

    def given(self, **values: object) -> "Message":
        """The same message, with these values for any that it lacks."""
        return Message(self.text, (*values.items(), *self.values), self.plural, self.number, self.context)

    def counting(self, count: int) -> "Message":
        return ngettext(self.text, self.plural, count)


class Large(int):
    """A number that is written with its thousands apart, in the reader's way."""

    def __format__(self, form: str) -> str:
        return in_figures(int(self))


def _(text: str, /, **values: object) -> Message:
    return Message(text, tuple(values.items()))


def ngettext(text: str, plural: str, count: int = 0, /, **values: object) -> Message:
    """The number is the value `count`. It may be left for `counting`."""
    return Message(text, (("count", count), *values.items()), plural, count)


def pgettext(context: str, text: str, /, **values: object) -> Message:
    return Message(text, tuple(values.items()), context=context)


def together(sentences: Iterable[object]) -> Message:
    """Whole sentences, one after another."""
    # Translators: what lies between two sentences. Japanese and Chinese have no space.
    return _joined(pgettext("two sentences", "{first} {second}"), sentences)


def sentence(heading: object) -> Message:
    return pgettext("full stop", "{sentence}.", sentence=heading)


def listed(items: Iterable[object]) -> Message:
    # Translators: what lies between two items of a list, such as cards or options.
    return _joined(pgettext("list", "{first}, {second}"), items)


def _joined(pair: Message, parts: Iterable[object]) -> Message:
    first, *rest = list(parts) or [""]
    start = first if isinstance(first, Message) else Message("{only}", (("only", first),))
    return reduce(lambda both, part: pair.given(first=both, second=part), rest, start)
