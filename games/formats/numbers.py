"""A deal number as people type it."""

import re

from games.engine.deals import LAST_DEAL, bad_deal_number

from .text import plain

# Separators count only in threes, so that 6.17 and 1,5 are refused rather than guessed at.
_NUMBER = re.compile(r"(?:(?:deal|game|no\.?) ?)?#? ?([0-9]{1,20}|[0-9]{1,3}(?:[,. '_][0-9]{3}){1,4})")


def read_deal_number(text: str) -> int:
    """The number in "617", " #617" or "1,000,000". Raises BadDealNumber."""
    match = _NUMBER.fullmatch(" ".join(plain(text).lower().split()))
    number = int(re.sub(r"\D", "", match[1])) if match else 0
    if not 1 <= number <= LAST_DEAL:
        raise bad_deal_number(text.strip())
    return number
