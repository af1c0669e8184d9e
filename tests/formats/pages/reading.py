"""Reading the file pages as a browser would."""

import re
from html import unescape

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.markup import collapsed

PICTURE = b"\x89PNG\r\n\x1a\n" + b"\0\0\0\rIHDR" + bytes(40)


def upload(data, name="decks.txt"):
    return SimpleUploadedFile(name, data.encode() if isinstance(data, str) else data)


def deck_text(*decks):
    return "".join(f"{number}\n" for deck in decks for number in (*deck, 0)) + "-1\n"


def found(pattern, response):
    match = re.search(pattern, collapsed(response.text), re.DOTALL)
    return unescape(match[1]) if match else None


def box(response):
    return found(r"<textarea[^>]*>\n(.*?)</textarea>", response)


def shown(response, name):
    return found(rf'<pre id="{name}-text"[^>]*>(.*?)</pre>', response)


def cause(response):
    return found(r'role="alert"[^>]*>(.*?)</p>', response)


def hidden_fields(response):
    fields = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', collapsed(response.text))
    return {name: unescape(value) for name, value in fields}


def decks_in(response):
    """The markup of each deck on the page, by its number."""
    articles = re.findall(r'data-deck="(\d+)"(.*?)</article>', collapsed(response.text), re.DOTALL)
    return {int(number): unescape(markup) for number, markup in articles}
