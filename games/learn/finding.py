"""Finding a game by any of its names, in the reader's language or in English."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from unicodedata import east_asian_width, normalize

from django.utils.translation import gettext, gettext_noop

from games.engine import Rules

LONGEST_SEARCH = 60
# Translators: words that people add to the name of any game, as in "Spider solitaire". A search skips them.
ADDED_WORDS = gettext_noop("solitaire patience card game the")


def _words(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    words = normalize("NFKD", text).casefold().replace("-", " ").split()
    return [plain for word in words if (plain := "".join(filter(str.isalnum, word)))]


def _names(rules: Rules) -> list[str]:
    """A translation may give more names as its form `also`."""
    return _words(" ".join(f"{name} {name:also} {name.text}" for name in (rules.name, *rules.also_called)))


def search(games: Iterable[Rules], typed: str) -> list[Rules]:
    """The games whose names hold every word. Failing that, those with a word that is nearly one of them."""
    general = _words(f"{gettext(ADDED_WORDS)} {ADDED_WORDS}")
    words = _words(typed[:LONGEST_SEARCH])
    # Japanese and Chinese join them to the name.
    added = re.compile("|".join(f"{'^' * (east_asian_width(word[0]) != 'W')}{word}$" for word in general))
    words = [bare for word in words if (bare := added.sub("", word))] or words
    names = {rules: _names(rules) for rules in games}
    exact = [rules for rules, own in names.items() if all(word in "".join(own) for word in words)]
    return exact or [
        rules for rules, own in names.items() if any(get_close_matches(word, own, 1, 0.8) for word in words)
    ]
