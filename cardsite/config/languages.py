"""The languages on offer: English, and each that has a compiled catalogue."""

from pathlib import Path

from django.conf.locale import LANG_INFO
from django.utils.translation import to_language


def offered(folder: Path) -> list[tuple[str, str]]:
    """Each one's code, and its name for itself."""
    codes = sorted(to_language(found.parts[-3]) for found in folder.glob("*/LC_MESSAGES/django.mo"))
    names = {code: str(LANG_INFO[code]["name_local"]) for code in codes}
    return [("en-gb", "English"), *((code, name[0].upper() + name[1:]) for code, name in names.items())]
