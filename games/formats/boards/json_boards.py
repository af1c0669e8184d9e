"""The JSON boards of Solvitaire and lonelybot, turned into board text."""

import json
import re

from games.engine import Card, Rules, Suit

from ..errors import FormatError, Notice, quoted
from ..names import read_card
from ..text import lines_of

_COLUMNS = "tableau piles"
_KEYS = (_COLUMNS, "stock", "waste", "cells", "foundations", "foundation")


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*\{\s*"', _without_comments(text)))


def json_as_text(text: str, rules: Rules) -> tuple[str, list[Notice]]:
    try:
        board = json.loads(_without_comments(text))
    except json.JSONDecodeError as error:
        raise FormatError(f"This JSON is broken at character {error.colno}.", error.lineno) from error
    except (RecursionError, ValueError) as error:
        raise FormatError("This JSON is not a board.") from error
    if not isinstance(piles := board.get(_COLUMNS), list):
        raise FormatError(f"A board in JSON lists its columns under “{_COLUMNS}”.")
    homes = board.get("foundations", board.get("foundation", []))
    if isinstance(homes, list) and all(isinstance(home, list) for home in homes):
        homes = [name for home in homes for name in home]
    tops = (max((card for _, card in _cards(homes) if card.suit == suit), default=None) for suit in Suit)
    lines = [
        "Foundations: " + " ".join(card.code for card in tops if card),
        "Freecells: " + " ".join(card.code for _, card in _cards(board.get("cells", []))),
        "Talon: " + " ".join(card.code for _, card in _cards(board.get("stock", []))[::-1]),
        "Waste: " + " ".join(card.code for _, card in _cards(board.get("waste", []))),
    ]
    hides = rules.tableau.hides_cards()
    for pile in piles:
        marked = (
            f"<{card.code}>" if hides and name[-1].islower() else card.code for name, card in _cards(pile)
        )
        lines.append(": " + " ".join(marked))
    notes = [
        Notice(f"{quoted(key)} is no part of a board, and was left out.") for key in board if key not in _KEYS
    ]
    if board.get("stock"):
        notes.append(Notice("The stock was read as JSON boards have it, next card last."))
    return "\n".join(lines), notes


def _without_comments(text: str) -> str:
    kept = dict(lines_of(text))
    return "\n".join(kept.get(number, "") for number in range(1, max(kept, default=0) + 1))


def _cards(pile: object) -> list[tuple[str, Card]]:
    if not isinstance(pile, list):
        raise FormatError(f"{quoted(str(pile))} is not a list of cards.")
    cards = []
    for name in filter(None, pile):
        if not (isinstance(name, str) and (card := read_card(name))):
            raise FormatError(f"{quoted(str(name))} is not a card. Write the rank, then the suit, as in TD.")
        cards.append((name, card))
    return cards
