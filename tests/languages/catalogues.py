"""Brings the catalogues, or those named, up to date with the source. `make catalogues` runs it."""

import re
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[2]
LOCALES = ROOT / "games" / "locale"
SOURCES = {
    "django": ("Python", "cardsite/**/*.py", "games/**/*.py", "templates/**/*.html", "templates/**/*.txt"),
    "djangojs": ("JavaScript", "static/**/*.js"),
}
KEYWORDS = (
    *("gettext_noop", "gettext_lazy", "ngettext_lazy:1,2"),
    *("pgettext:1c,2", "pgettext_lazy:1c,2", "npgettext:1c,2,3", "npgettext_lazy:1c,2,3"),
)
_UNUSED_HEADERS = re.compile(rb'^"(Project-Id|Report-Msgid|POT?-|Last-Translator|Language-Team).*\n', re.M)


def locales():
    return sorted(found.parent.name for found in LOCALES.glob("*/LC_MESSAGES"))


def path_of(locale, domain):
    return LOCALES / locale / "LC_MESSAGES" / f"{domain}.po"


def extracted(domain):
    """Every marked string, as a catalogue with no translations."""
    syntax, *patterns = SOURCES[domain]
    names = [found.relative_to(ROOT) for pattern in patterns for found in sorted(ROOT.glob(pattern))]
    with TemporaryDirectory() as folder:
        for name in names:
            text, copy = (ROOT / name).read_text(), Path(folder, name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(templatize(text, origin=str(name)) if name.parts[0] == "templates" else text)
        command = ["xgettext", f"--language={syntax}", "--from-code=UTF-8", "--add-comments=Translators:"]
        command += ["--add-location=file", "--output=-", *(f"--keyword={each}" for each in KEYWORDS), *names]
        found = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
    # Babel cannot read the blanks in a template's header.
    return read_po(BytesIO(found.partition(b"\n\n")[2]), charset="utf-8")


def read(locale, domain):
    if not path_of(locale, domain).exists():
        return Catalog(locale, fuzzy=False, header_comment="# Model-translated.")
    with path_of(locale, domain).open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(locale, domain, catalogue):
    for entry in catalogue:
        # gettext's own checks of placeholders know nothing of forms such as {card:acc}.
        entry.flags &= {"fuzzy"}
    path_of(locale, domain).parent.mkdir(parents=True, exist_ok=True)
    write_po(text := BytesIO(), catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    path_of(locale, domain).write_bytes(_UNUSED_HEADERS.sub(b"", text.getvalue()))


def update(names):
    for domain in SOURCES:
        template = extracted(domain)
        for locale in names:
            catalogue = read(locale, domain)
            catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
            write(locale, domain, catalogue)


if __name__ == "__main__":
    update(sys.argv[1:] or locales())
