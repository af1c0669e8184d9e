"""The JSON boards of Solvitaire and lonelybot, turned into board text."""

import json
import re

from games.engine import Card, Rules, Suit
from games.engine.text import codes
from games.engine.words import _

from ..errors import FormatError, Notice, quoted
from ..names import read_card
from ..text import lines_of
from .lines import not_a_card

_COLUMNS = "tableau piles"
_HEADINGS = {"cells": "Freecells", "reserve": "Reserve", "stock": "Talon", "waste": "Waste"}


def json_as_text(text: str, rules: Rules) -> tuple[str, tuple[Notice, ...]] | None:
    """The text and what was left out; None if this is no JSON. Lower case is face down."""
    kept = dict(lines_of(text))
    text = "\n".join(kept.get(number, "") for number in range(1, max(kept, default=0) + 1))
    if not re.match(r'\s*\{\s*"', text):
        return None
    try:
        board = json.loads(text)
    except (RecursionError, ValueError) as error:
        raise FormatError(_("This JSON is broken."), getattr(error, "lineno", None)) from error
    if not isinstance(piles := board.pop(_COLUMNS, None), list):
        raise FormatError(_("A board in JSON lists its columns under “{key}”.", key=_COLUMNS))
    # The stock is drawn from its end.
    lines = [
        f"{heading}: {codes(_cards(board.pop(key, []))[:: -1 if key == 'stock' else 1])}"
        for key, heading in _HEADINGS.items()
    ]
    homes = board.pop("foundations", board.pop("foundation", []))
    if isinstance(homes, list) and all(isinstance(home, list) for home in homes):
        homes = [name for home in homes for name in home]
    if cards := _cards(homes):
        tops = (max((card for card in cards if card.suit == suit), default=None) for suit in Suit)
        lines.append(f"Foundations: {codes(filter(None, tops))}")
    for pile in piles:
        marked = (
            f"<{card.code}>" if rules.tableau.hides_cards() and name[-1].islower() else card.code
            for card, name in zip(_cards(pile), filter(None, pile), strict=True)
        )
        lines.append(": " + " ".join(marked))
    notes = (Notice(_("{text} is no part of a board, and was left out.", text=quoted(key))) for key in board)
    return "\n".join(lines), tuple(notes)


def _cards(pile: object) -> list[Card]:
    if not isinstance(pile, list):
        raise FormatError(_("{text} is not a list of cards.", text=quoted(str(pile))))
    cards = []
    for name in filter(None, pile):
        if not (isinstance(name, str) and (card := read_card(name))):
            raise not_a_card(str(name))
        cards.append(card)
    return cards
