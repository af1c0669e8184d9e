"""Writing a position as board text."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, pairwise

from games.engine import Card, Position, Suit
from games.engine.cards import KING, RANK_LETTERS
from games.engine.families.patterns import PatternRules
from games.engine.piles import WASTE

from ..errors import FormatError
from .reading import read_board

_FOUNDATION_ORDER = (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)


def write_board(position: Position) -> str:
    """The whole position as text, face-down cards and stock included."""
    rules, headings = position.rules, list(_headings(position))
    piles = [
        " ".join(f"<{card.code}>" if place < down else card.code for place, card in enumerate(column))
        for column, down in zip(position.columns, position.face_down, strict=True)
    ]
    if isinstance(rules, PatternRules):
        places = (pile or "-" for pile in piles)
        return _text([*headings, *(" ".join(islice(places, len(row))) for row in rules.rows)])
    text = _text([*headings, *(pile or ":" for pile in piles)])
    if not all(piles) or any(len(left) < len(right) for left, right in pairwise(position.columns)):
        return text
    # Lines that only get shorter could pass for rows. Where they would, a colon marks each as a column.
    with suppress(FormatError):
        if read_board(text, rules) == position:
            return text
    return _text([*headings, *(f": {pile}" for pile in piles)])


def _headings(position: Position) -> Iterator[str]:
    rules = position.rules
    if any(position.foundations):
        homes = [(suit, held) for suit in _FOUNDATION_ORDER for held in position.foundations[suit::4]]
        if not rules.home_sources:
            homes = [(suit, KING) for suit, held in homes for _ in range(held // KING)]
        yield "Foundations: " + " ".join(
            f"{suit.letter}-{('0' + RANK_LETTERS)[rank]}" for suit, rank in homes
        )
    if any(position.cells):
        yield f"Freecells: {_codes(position.cells)}"
    if rules.draw:
        yield f"Talon: {_codes(position.stock)}"
    if WASTE in rules.piles:
        yield f"Waste: {_codes(position.waste)}"
        if position.redeals is not None:
            yield f"Passes: {position.redeals + 1}"


def _codes(cards: Iterable[Card | None]) -> str:
    return " ".join(card.code if card else "-" for card in cards)


def _text(lines: list[str]) -> str:
    return "".join(line.rstrip() + "\n" for line in lines)
