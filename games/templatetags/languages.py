"""Tags for a page in any language."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language, to_locale

from games.engine import words

register = template.Library()


@register.simple_tag
def lang(code: str = "") -> str:
    """The page's language, or the one given, as HTML writes it: "pt-BR"."""
    return to_locale(code or get_language() or settings.LANGUAGE_CODE).replace("_", "-")


@register.simple_tag
def script_words() -> str:
    """The scripts' catalogue. English is in the scripts themselves."""
    language = get_language()
    if language == settings.LANGUAGE_CODE:
        return ""
    address = reverse("script-words", query={"language": language, "v": words_version(language)})
    return format_html('<script defer src="{}"></script>', address)


@cache
def words_version(language: str) -> str:
    found = Path(__file__).parents[1].glob(f"locale/{to_locale(language)}/LC_MESSAGES/djangojs.mo")
    return sha256(b"".join(map(Path.read_bytes, found))).hexdigest()[:12]


@register.filter
def together(sentences: Iterable[object]) -> str:
    return str(words.together(sentences))


@register.filter
def listed(items: Iterable[object]) -> str:
    return str(words.listed(items))


@register.filter
def sentence(heading: object) -> str:
    return str(words.sentence(heading))
