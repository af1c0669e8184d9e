"""A made-up language in Cyrillic letters, so that any Latin word on a page was never marked."""

import re
from string import ascii_letters

from babel.messages import Catalog
from babel.messages.mofile import write_mo

from tests.languages.faults import INFLECTED, texts_of

# Django has its own words for this one in Cyrillic, and writes its decimals with a comma.
CODE = "uk"
_LETTERS = "абцдефгхийклмнопяпстувшжыз"
_CYRILLIC = str.maketrans(ascii_letters, _LETTERS + _LETTERS.upper())
_KEPT = re.compile(r"(\{[^}]*\}|%\(\w+\)[.\d]*s|<[^>]*>|&\w+;)")


def disguised(text):
    parts = _KEPT.split(text)
    parts[::2] = (part.translate(_CYRILLIC) for part in parts[::2])
    return "".join(parts)


def compiled(templates, folder):
    (messages := folder / CODE / "LC_MESSAGES").mkdir(parents=True)
    for domain, template in templates.items():
        catalogue = Catalog(CODE, fuzzy=False)
        for entry in filter(lambda each: each.id, template):
            text = disguised(texts_of(entry.id)[-1])
            if domain == "django":
                # Whatever a translator may inflect is inflected, which fails if it is filled with plain text.
                text = re.sub(rf"\{{({'|'.join(INFLECTED)})\}}", r"{\1:nom}", text)
            texts = (text,) * catalogue.num_plurals if entry.pluralizable else text
            catalogue.add(entry.id, texts, context=entry.context)
        with (messages / f"{domain}.mo").open("wb") as file:
            write_mo(file, catalogue)
    return folder
