"""Whole messages with their values, put into a language only when they are read."""

from collections.abc import Callable, Iterable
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
        if not self.text:
            return ""
        if self.plural:
            text = words.ngettext(self.text, self.plural, self.number)
        else:
            text = words.pgettext(self.context, self.text) if self.context else words.gettext(self.text)
        if not self.values:
            return text
        values = dict(self.values)
        said = text.format_map(values)
        # A sentence may begin with a phrase such as "the ace of clubs".
        if (
            text[0] == "{"
            and text[-1] in ".!?"
            and isinstance(values.get(text[1:].partition("}")[0]), Message)
        ):
            return said[:1].upper() + said[1:]
        return said

    def given(self, **values: object) -> "Message":
        """The same message, with these values for any that it lacks."""
        return Message(self.text, (*values.items(), *self.values), self.plural, self.number, self.context)


def _(text: str, /, **values: object) -> Message:
    return Message(text, tuple(values.items()))


def ngettext(text: str, plural: str, count: int, /, **values: object) -> Message:
    """The number is the value `count`."""
    return Message(text, (("count", count), *values.items()), plural, count)


def pgettext(context: str, text: str, /, **values: object) -> Message:
    return Message(text, tuple(values.items()), context=context)


def together(messages: Iterable[Message], between: str = " ") -> Message:
    """Whole sentences or the items of a list, one after another."""
    values = {f"s{number}": message for number, message in enumerate(messages)}
    return Message(between.join(f"{{{name}}}" for name in values), tuple(values.items()))
