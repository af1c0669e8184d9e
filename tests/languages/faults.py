"""What can be wrong with a catalogue."""

import re
from collections import Counter
from gettext import c2py
from string import Formatter

CARD, PILE, SUIT = "card in a sentence", "pile in a sentence", "suit"
# The placeholders that take a form, and the context of the phrases that fill each.
INFLECTED = {
    **dict.fromkeys(("card", "onto", "needed", "note"), CARD),
    **dict.fromkeys(("pile", "source", "target"), PILE),
    "suit": SUIT,
}
USUAL_FORM = "nom"
_IN_TEMPLATES = re.compile(r"%\(\w+\)[.\d]*s|%%?")
_MARKUP = re.compile(r"<[^>]*>|[<>]|&\w+;")


def faults(template, catalogue, domain="django"):
    """A line for each fault. `template` holds the messages that the source has now."""
    forms = _forms_supplied(catalogue) if domain == "django" else None
    found = []
    for source in filter(lambda each: each.id, template):
        entry = catalogue.get(source.id, source.context)
        name = f"{source.context}: {source.id!r}" if source.context else repr(source.id)
        found += (f"{name}: {fault}" for fault in dict.fromkeys(_faults_of(source, entry, catalogue, forms)))
    return found


def texts_of(value):
    return [value] if isinstance(value, str) else list(value or [""])


def _faults_of(source, entry, catalogue, forms):
    if entry is None or not all(texts_of(entry.string)) or entry.pluralizable != source.pluralizable:
        yield "missing, in at least one plural form" if source.pluralizable else "missing"
        return
    if entry.fuzzy:
        yield "fuzzy"
    english, texts = texts_of(source.id), texts_of(entry.string)
    if source.pluralizable and len(texts) != catalogue.num_plurals:
        yield f"needs {catalogue.num_plurals} plural forms"
    plural_form = c2py(catalogue.plural_expr)
    for index, text in enumerate(texts):
        # Only a form that serves 1 alone may do as the English singular does, and leave out the number.
        is_for_one = source.pluralizable and [n for n in range(200) if plural_form(n) == index] == [1]
        yield from min(
            (list(_faults_in(text, each, source, forms)) for each in english[-1 - is_for_one :]), key=len
        )


def _faults_in(text, english, source, forms):
    if Counter(_MARKUP.findall(text)) != Counter(_MARKUP.findall(english)):
        yield "the markup differs"
    if "%(" in english or any(path.startswith("templates/") for path, _line in source.locations):
        if set(_IN_TEMPLATES.findall(text)) - {"%%"} != set(_IN_TEMPLATES.findall(english)) - {"%%"}:
            yield "the placeholders differ, or a % is not doubled"
        if text.count('"') != english.count('"'):
            yield 'a " may end an attribute: use the quotation marks of the language'
    usual, *others = text.split("|") if source.context else [text]
    if ("|" in usual and "|" not in english) or (others and source.context not in (CARD, PILE, SUIT, "game")):
        yield "only cards, piles, suits and games have forms"
    if not all(re.match("[a-z]+=", other) for other in others):
        yield "a form is written |name=words"
    try:
        wanted, given = set(_fields(english)), list(_fields(usual))
        extra = [field for other in others for field in _fields(other)]
    except ValueError:
        yield "a brace is not closed"
        return
    names = {name for name, _form in wanted}
    if {name for name, _form in given} != names or {name for name, _form in extra} - names:
        yield "the placeholders differ"
    for name, form in set(given + extra) - wanted:
        if name in names and form.lower() not in ((forms and forms.get(INFLECTED.get(name))) or ()):
            yield f"{{{name}}} has no form {form!r}, or not in every phrase that can fill it"


def _fields(text):
    for _words, name, form, conversion in Formatter().parse(text):
        if name is not None:
            yield name + (f"!{conversion}" if conversion else ""), form


def _forms_supplied(catalogue):
    """For each kind of phrase, the forms that every phrase of that kind has."""
    forms = {}
    for entry in catalogue:
        if entry.context in INFLECTED.values():
            own = {USUAL_FORM, *re.findall(r"\|([a-z]+)=", entry.string or "")}
            forms[entry.context] = forms.get(entry.context, own) & own
    return forms
